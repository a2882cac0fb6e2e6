package dev.accordjdbc.frameworks.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Join;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class QueriesTest {
  @RegisterExtension static Jpa jpa = Jpa.of(Team.class, Player.class);

  enum Side {
    LEFT,
    RIGHT
  }

  @Entity(name = "Team")
  static class Team {
    @Id int id;
    String name;

    @OneToMany(mappedBy = "team")
    List<Player> players = new ArrayList<>();
  }

  @Entity(name = "Player")
  static class Player {
    @Id int id;
    String name;
    int goals;
    boolean active;
    BigDecimal wage;
    LocalDate born;
    Instant signed;

    @Enumerated(EnumType.STRING)
    Side side;

    @ManyToOne Team team;
    @ElementCollection Set<String> skills = new HashSet<>();
  }

  record Total(String team, long goals) {}

  @BeforeAll
  static void fill() {
    Team reds = team(1, "Reds");
    Team blues = team(2, "Blues");
    Player ann = player(1, "Ann", 7, reds);
    ann.skills.addAll(List.of("pace", "heading"));
    jpa.persist(
        reds,
        blues,
        team(3, "Empty"),
        ann,
        player(2, "Bob", 2, reds),
        player(3, "Cy_", 4, blues),
        player(4, "Di", 0, null));
  }

  private static Team team(int id, String name) {
    Team team = new Team();
    team.id = id;
    team.name = name;
    return team;
  }

  private static Player player(int id, String name, int goals, Team team) {
    Player player = new Player();
    player.id = id;
    player.name = name;
    player.goals = goals;
    player.team = team;
    player.active = team != null;
    player.wage = BigDecimal.valueOf(id * 1050L, 2);
    player.born = LocalDate.of(2000 + id, id, 15);
    player.signed = Instant.parse("2024-03-0" + id + "T10:20:30Z");
    player.side = id % 2 == 0 ? Side.LEFT : Side.RIGHT;
    return player;
  }

  static Stream<Arguments> queries() {
    return Stream.of(
        arguments(
            "select p.name from Player p where p.team.name = 'Reds' order by p.name desc",
            "[Bob, Ann]"),
        arguments(
            "select p.name from Player p where p.active = false or p.goals > 5 order by 1",
            "[Ann, Di]"),
        arguments("select p.name from Player p where p.name like '%!_' escape '!'", "[Cy_]"),
        arguments("select p.name from Player p where p.name ilike 'a%'", "[Ann]"),
        arguments(
            "select p.id from Player p where p.side = LEFT and p.goals between 1 and 5", "[2]"),
        arguments("select t.name from Team t where t.players is empty", "[Empty]"),
        arguments("select size(t.players) from Team t order by t.id", "[2, 1, 0]"),
        arguments("select p.name from Player p where 'pace' member of p.skills", "[Ann]"),
        arguments(
            "select t.name, count(p) from Team t left join t.players p group by t.name order by t.name",
            "[[Blues, 1], [Empty, 0], [Reds, 2]]"),
        arguments(
            "select p.team.name from Player p group by p.team.name having sum(p.goals) > 5",
            "[Reds]"),
        arguments(
            "select avg(p.goals), max(p.wage), count(distinct p.team) from Player p",
            "[[3.25, 42.00, 2]]"),
        arguments(
            "select p.name from Player p where p.goals >= all (select q.goals from Player q where q.team = p.team) and p.active order by 1",
            "[Ann, Cy_]"),
        arguments(
            "select p.name from Player p left join p.team t order by t.name nulls first, p.id",
            "[Di, Cy_, Ann, Bob]"),
        arguments(
            "select u.n from (select name as n from Team where id = 1 union select name as n from Player where id = 1) u order by 1",
            "[Ann, Reds]"),
        arguments(
            "select p.name, rank() over (order by p.goals desc) from Player p order by p.id limit 2 offset 1",
            "[[Bob, 3], [Cy_, 2]]"),
        arguments(
            "select s.n from (select p.name as n, p.goals as g from Player p) s where s.g = 4",
            "[Cy_]"),
        arguments(
            "with best as (select max(goals) as g from Player) select p.name from Player p join best b on p.goals = b.g",
            "[Ann]"),
        arguments(
            "select p.id from Player p where p.team.id is distinct from 1 order by 1", "[3, 4]"),
        arguments(
            "select count(*) filter (where p.active), every(p.goals >= 0) from Player p",
            "[[3, true]]"),
        arguments(
            "select listagg(p.name, '+') within group (order by p.name desc) from Player p",
            "[Di+Cy_+Bob+Ann]"));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void answers(String jpql, String expected) {
    assertThat(Arrays.deepToString(jpa.list(jpql).toArray())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
      upper(name) || '-' || lower(name) => ANN-ann
      concat(name, goals) => Ann7
      substring(name, 2, 1) => n
      locate('n', name, 3) => 3
      position('n' in name) => 2
      length(trim(leading 'A' from name)) => 2
      replace(left(name, 2), 'n', 'x') => Ax
      pad(name with 5 leading '*') => **Ann
      repeat(name, 2) => AnnAnn
      overlay(name placing 'x' from 2 for 1) => Axn
      coalesce(nullif(goals, 7), -1) => -1
      case when active then 'in' else 'out' end => in
      mod(goals, 4) + abs(-goals) / 2 => 6
      round(wage / 4, 1) => 2.6
      floor(sqrt(goals)) + power(2, 3) => 10.0
      greatest(goals, 9) + sign(goals) => 10
      cast(goals as String) => 7
      cast('12' as Integer) + goals => 19
      year(born) * 100 + month(born) => 200101
      extract(day of week from born) => 2
      extract(day of year from born) => 15
      extract(week from born) => 3
      extract(hour from signed) => 10
      extract(date from signed) => 2024-03-01
      born + 1 month => 2001-02-15
      born - 20 day => 2000-12-26
      signed + 90 minute => 2024-03-01T11:50:30Z
      (date 2001-01-25 - born) by day => 10
      timestampdiff(hour, signed, signed + 2 day) => 48
      timestampdiff(month, born, date 2002-03-20) => 14
      (signed + 5 second) - signed => PT5S
      trunc(signed, month) => 2024-03-01T00:00:00Z
      format(born as 'yyyy/MM/dd') => 2001/01/15
      born < local date and signed < instant => true
      """)
  void evaluates(String expression, String expected) {
    assertThat(jpa.list("select " + expression + " from Player where id = 1"))
        .singleElement()
        .hasToString(expected);
  }

  @Test
  void pages() {
    List<String> page =
        jpa.call(
            em ->
                em.createQuery(
                        "select p.name from Player p where p.id in :ids order by p.goals desc",
                        String.class)
                    .setParameter("ids", List.of(1, 2, 3, 4))
                    .setFirstResult(1)
                    .setMaxResults(2)
                    .getResultList());
    List<?> nativePage =
        jpa.call(
            em ->
                em.createNativeQuery("select name from player order by id")
                    .setFirstResult(3)
                    .setMaxResults(2)
                    .getResultList());

    assertThat(page).containsExactly("Cy_", "Bob");
    assertThat(nativePage).isEqualTo(List.of("Di"));
  }

  @Test
  void takesAnOptionalFilter() {
    String jpql = "select count(p) from Player p where :name is null or p.name = :name";
    jpa.run(
        em -> {
          assertThat(em.createQuery(jpql).setParameter("name", null).getSingleResult())
              .isEqualTo(4L);
          assertThat(em.createQuery(jpql).setParameter("name", "Bob").getSingleResult())
              .isEqualTo(1L);
        });
  }

  @Test
  void fetchJoinsAndStreams() {
    Team reds =
        jpa.call(
            em ->
                em.createQuery("from Team t join fetch t.players where t.id = 1", Team.class)
                    .getSingleResult());
    assertThat(reds.players)
        .extracting(player -> player.name)
        .containsExactlyInAnyOrder("Ann", "Bob");

    jpa.run(
        em -> {
          try (Stream<Player> players =
              em.createQuery("from Player", Player.class).getResultStream()) {
            assertThat(players.mapToInt(player -> player.goals).sum()).isEqualTo(13);
          }
        });
  }

  @Test
  void criteriaJoinsGroupsAndCorrelates() {
    List<Total> totals =
        jpa.call(
            em -> {
              CriteriaBuilder cb = em.getCriteriaBuilder();
              CriteriaQuery<Total> query = cb.createQuery(Total.class);
              Root<Team> team = query.from(Team.class);
              Join<Team, Player> player = team.join("players");
              Subquery<Integer> scorer = query.subquery(Integer.class);
              Root<Player> other = scorer.from(Player.class);
              scorer
                  .select(cb.literal(1))
                  .where(cb.equal(other.get("team"), team), cb.gt(other.get("goals"), 3));
              query
                  .select(
                      cb.construct(
                          Total.class, team.get("name"), cb.sumAsLong(player.get("goals"))))
                  .where(cb.exists(scorer))
                  .groupBy(team.get("name"))
                  .orderBy(cb.asc(team.get("name")));
              return em.createQuery(query).getResultList();
            });

    assertThat(totals).containsExactly(new Total("Blues", 4), new Total("Reds", 9));
  }

  @Test
  void queriesAndBulkStatementsSeeTheTransactionsOwnWrites() {
    jpa.run(
        em -> {
          em.getTransaction().setRollbackOnly();
          em.createQuery(
                  "insert into Team (id, name) select p.id + 10, p.name from Player p where p.active")
              .executeUpdate();
          assertThat(
                  em.createQuery(
                          "update Player p set p.goals = p.goals + 1 where p.team.name = 'Reds'")
                      .executeUpdate())
              .isEqualTo(2);
          assertThat(em.createQuery("delete from Player p where p.goals = 8").executeUpdate())
              .isEqualTo(1);
          assertThat(em.createQuery("delete from Team t where t.players is empty").executeUpdate())
              .isEqualTo(4);
          assertThat(em.createQuery("select sum(goals) from Player").getSingleResult())
              .isEqualTo(7L);
        });

    assertThat(jpa.list("select sum(goals) from Player")).containsExactly(13L);
  }
}
