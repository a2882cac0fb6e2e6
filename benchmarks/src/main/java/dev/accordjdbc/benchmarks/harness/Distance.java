package dev.accordjdbc.benchmarks.harness;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A loopback relay to one node that holds each reply back, as a long network path would. */
final class Distance implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Distance.class);
  private static final int BUFFER_BYTES = 64 * 1024;

  private final InetSocketAddress node;
  private final Duration roundTrip;
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ExecutorService readers = Executors.newCachedThreadPool();
  private final ScheduledExecutorService delayed = Executors.newSingleThreadScheduledExecutor();

  Distance(InetSocketAddress node, Duration roundTrip) throws IOException {
    this.node = node;
    this.roundTrip = roundTrip;
    readers.execute(() -> untilClosed(this::accept));
  }

  InetSocketAddress address() {
    return (InetSocketAddress) listener.getLocalSocketAddress();
  }

  private interface Io {
    void run() throws IOException;
  }

  private void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket server = new Socket(node.getAddress(), node.getPort());
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      readers.execute(() -> untilClosed(() -> carryRequests(client, server)));
      readers.execute(() -> untilClosed(() -> carryReplies(server, client)));
    }
  }

  private static void carryRequests(Socket client, Socket server) throws IOException {
    try (client;
        server) {
      client.getInputStream().transferTo(server.getOutputStream());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A reply that is lost fails its operation.
  private void carryReplies(Socket server, Socket client) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    for (int length; (length = server.getInputStream().read(buffer)) >= 0; ) {
      byte[] reply = Arrays.copyOf(buffer, length);
      Runnable deliver = () -> untilClosed(() -> client.getOutputStream().write(reply));
      delayed.schedule(deliver, roundTrip.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  private static void untilClosed(Io work) {
    try {
      work.run();
    } catch (IOException | RejectedExecutionException e) {
      LOG.debug("A relayed connection ended", e);
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    readers.shutdown();
    delayed.shutdownNow();
  }
}
