package dev.accordjdbc.conformance.engine;

import dev.accordjdbc.AccordListener;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A listener that counts, and a way to connect with it. */
final class Events implements AccordListener {
  final List<Commit> commits = new CopyOnWriteArrayList<>();
  final AtomicInteger replays = new AtomicInteger();

  Connection connect(String url) throws SQLException {
    Properties properties = new Properties();
    properties.put("listener", this);
    return DriverManager.getConnection(url, properties);
  }

  Commit last() {
    return commits.get(commits.size() - 1);
  }

  @Override
  public void onCommit(Commit commit) {
    commits.add(commit);
  }

  @Override
  public void onReplay(String table) {
    replays.incrementAndGet();
  }
}
