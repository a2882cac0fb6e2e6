package dev.accordjdbc.conformance.faults;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** One client connection through the proxy, with its own connection to the server. */
final class Link {
  private final Wire client;
  private final Wire server;
  private final Map<ByteBuffer, String> prepared;
  private final Map<Short, String> preparing = new ConcurrentHashMap<>();
  private final Map<Short, CompletableFuture<Envelope>> awaited = new ConcurrentHashMap<>();
  // The client may reuse a captured request's stream. It counts up from 0, so these never clash.
  private final AtomicInteger spareStream = new AtomicInteger(Short.MAX_VALUE);

  Link(Wire client, Wire server, Map<ByteBuffer, String> prepared) {
    this.client = client;
    this.server = server;
    this.prepared = prepared;
  }

  /** Runs until the client has gone. The server's side stays open, for requests delivered late. */
  void carryRequests(Function<String, Optional<Interception>> faults) {
    try {
      while (true) {
        Envelope request = client.read();
        request.preparing().ifPresent(cql -> preparing.put(request.stream(), cql));
        Optional<String> cql = request.cql(prepared);
        cql.flatMap(faults)
            .ifPresentOrElse(
                interception -> interception.take(new Captured(request, cql.orElseThrow())),
                () -> server.write(request));
      }
    } catch (IOException closed) {
      client.close();
    }
  }

  void carryReplies(BooleanSupplier losingEvents) {
    try {
      while (true) {
        Envelope reply = server.read();
        if (reply.isEvent() && losingEvents.getAsBoolean()) {
          continue;
        }
        String cql = preparing.remove(reply.stream());
        if (cql != null) {
          reply.preparedId().ifPresent(id -> prepared.put(id, cql));
        }
        CompletableFuture<Envelope> waiter = awaited.remove(reply.stream());
        if (waiter == null) {
          client.write(reply);
        } else {
          waiter.complete(reply);
        }
      }
    } catch (IOException closed) {
      close();
    }
  }

  void close() {
    client.close();
    server.close();
  }

  /** A request that the server has not seen yet. */
  final class Captured {
    private final Envelope envelope;
    private final String cql;
    private final AtomicBoolean sent = new AtomicBoolean();
    private final CompletableFuture<Envelope> reply = new CompletableFuture<>();

    private Captured(Envelope envelope, String cql) {
      this.envelope = envelope;
      this.cql = cql;
    }

    Envelope envelope() {
      return envelope;
    }

    String cql() {
      return cql;
    }

    /** Sends it, at most once, and gives the reply, which the client does not get. */
    CompletableFuture<Envelope> send() {
      if (!sent.getAndSet(true)) {
        short stream = (short) spareStream.getAndDecrement();
        awaited.put(stream, reply);
        server.write(envelope.onStream(stream));
      }
      return reply;
    }

    void answer(Envelope answer) {
      client.write(answer.onStream(envelope.stream()));
    }

    void cut() {
      client.close();
    }
  }
}
