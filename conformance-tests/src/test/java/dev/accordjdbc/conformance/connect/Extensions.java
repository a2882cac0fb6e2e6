package dev.accordjdbc.conformance.connect;

import com.datastax.oss.driver.api.core.auth.PlainTextAuthProviderBase;
import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.data.UdtValue;
import com.datastax.oss.driver.api.core.metadata.EndPoint;
import com.datastax.oss.driver.api.core.type.DataTypes;
import com.datastax.oss.driver.api.core.type.UserDefinedType;
import com.datastax.oss.driver.api.core.type.codec.MappingCodec;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import com.datastax.oss.driver.api.core.type.reflect.GenericType;
import com.datastax.oss.driver.internal.core.type.UserDefinedTypeBuilder;
import java.time.Instant;

/** Codecs and an auth provider, as an application writes them for the Java driver. */
public final class Extensions {
  private Extensions() {}

  public record Money(long cents) {}

  public record Place(String city, int zip) {}

  public static class Cents extends MappingCodec<Long, Money> {
    private static final long MOST = 1_000_000_000_000L;

    public Cents() {
      super(TypeCodecs.BIGINT, GenericType.of(Money.class));
    }

    @Override
    protected Money innerToOuter(Long cents) {
      return new Money(cents);
    }

    @Override
    protected Long outerToInner(Money money) {
      if (money.cents() > MOST) {
        throw new IllegalArgumentException("too much money");
      }
      return money.cents();
    }
  }

  public static class Label extends MappingCodec<String, Money> {
    public Label() {
      super(TypeCodecs.TEXT, GenericType.of(Money.class));
    }

    @Override
    protected Money innerToOuter(String label) {
      return new Money(Long.parseLong(label.replace("c", "")));
    }

    @Override
    protected String outerToInner(Money money) {
      return money.cents() + "c";
    }
  }

  /** For a class that the driver converts by itself too. */
  public static class EpochSeconds extends MappingCodec<Long, Instant> {
    public EpochSeconds() {
      super(TypeCodecs.BIGINT, GenericType.INSTANT);
    }

    @Override
    protected Instant innerToOuter(Long seconds) {
      return Instant.ofEpochSecond(seconds);
    }

    @Override
    protected Long outerToInner(Instant instant) {
      return instant.getEpochSecond();
    }
  }

  public static class Places extends MappingCodec<UdtValue, Place> {
    private static final UserDefinedType TYPE =
        new UserDefinedTypeBuilder("shop", "place")
            .withField("city", DataTypes.TEXT)
            .withField("zip", DataTypes.INT)
            .build();

    public Places() {
      super(TypeCodecs.udtOf(TYPE), GenericType.of(Place.class));
    }

    @Override
    protected Place innerToOuter(UdtValue value) {
      return new Place(value.getString("city"), value.getInt("zip"));
    }

    @Override
    protected UdtValue outerToInner(Place place) {
      return TYPE.newValue(place.city(), place.zip());
    }
  }

  public static class NeedsArgument extends Cents {
    public NeedsArgument(int unused) {}
  }

  public static class Broken extends Cents {
    public Broken() {
      throw new IllegalStateException("no exchange rates");
    }
  }

  /** Leaves a trace if it is so much as initialized. */
  public static class NoCodec {
    public static final String TRACE = "accord.test.initialized";

    static {
      System.setProperty(TRACE, "true");
    }
  }

  /** Neither public nor tied to the Java driver, yet needed by a class that is. */
  static final class Account {
    private Account() {}

    static String name() {
      return "app";
    }
  }

  enum Hidden {
    VALUE
  }

  public static class OfHidden extends MappingCodec<String, Hidden> {
    public OfHidden() {
      super(TypeCodecs.TEXT, GenericType.of(Hidden.class));
    }

    @Override
    protected Hidden innerToOuter(String text) {
      return Hidden.VALUE;
    }

    @Override
    protected String outerToInner(Hidden value) {
      return "v";
    }
  }

  public static class Intimate extends Cents {
    public Intimate() {
      Open.notPublic();
    }
  }

  public static final class Open {
    private Open() {}

    static void notPublic() {}
  }

  /** Takes its credentials from outside the configuration, as Kerberos and AWS providers do. */
  public static class Vault extends PlainTextAuthProviderBase {
    public static final String PASSWORD = "accord.test.password";

    public Vault(DriverContext context) {
      super(context.getSessionName());
    }

    @Override
    protected Credentials getCredentials(EndPoint endPoint, String authenticator) {
      return new Credentials(
          Account.name().toCharArray(), System.getProperty(PASSWORD).toCharArray());
    }
  }
}
