package dev.accordjdbc.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class PaceTest {
  private static final long MILLISECOND = 1_000_000;

  private final Pace pace = new Pace(8);
  private final Random random = new Random(1);

  @Test
  void nobodyWaitsBeforeAnythingIsKnown() {
    assertThat(pace.enoughBeside(100)).isZero();
  }

  @Test
  void aDistantIdleClusterMakesFewWait() {
    note(1_000, 50, 55);

    assertThat(pace.enoughBeside(32)).isLessThanOrEqualTo(1);
  }

  @Test
  void aLoadedClusterMakesManyWaitUpToTheLimit() {
    note(1, 1, 2);
    note(50, 5, 20);

    assertThat(pace.enoughBeside(4)).isEqualTo(32);
    assertThat(pace.enoughBeside(0)).isZero();
  }

  @Test
  void oneLongPauseIsSoonForgotten() {
    note(100, 50, 55);
    note(1, 10_000, 10_001);
    note(30, 50, 55);

    assertThat(pace.enoughBeside(32)).isLessThanOrEqualTo(1);
  }

  @Test
  void aLongerWayIsLearned() {
    note(100, 1, 2);
    note(5_000, 50, 55);

    assertThat(pace.enoughBeside(32)).isLessThanOrEqualTo(1);
  }

  private void note(int requests, long leastMillis, long mostMillis) {
    random.longs(requests, leastMillis * MILLISECOND, mostMillis * MILLISECOND).forEach(pace::note);
  }
}
