package dev.accordjdbc.shop;

class ShopOnH2Test extends ShopScenarios {
  @Override
  String url() {
    return "jdbc:h2:mem:shop";
  }
}
