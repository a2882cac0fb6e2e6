package dev.accordjdbc.frameworks.currentonly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.accordjdbc.OptimisticLockException;
import dev.accordjdbc.testkit.CassandraExtension;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class MyBatisTest {
  @RegisterExtension static CassandraExtension db = CassandraExtension.accord();

  private static SqlSessionFactory sessions;

  static class Doc {
    Long id;
    String title;
    int version;
  }

  interface Docs {
    @Insert("INSERT INTO doc (title, version) VALUES (#{title}, 0)")
    @Options(useGeneratedKeys = true, keyProperty = "id")
    void insert(Doc doc);

    @Select("SELECT * FROM doc WHERE id = #{id}")
    Doc find(long id);

    @Update(
        "UPDATE doc SET title = #{title}, version = version + 1 WHERE id = #{id} AND version = #{version}")
    int update(Doc doc);

    @Delete("DELETE FROM doc WHERE id = #{id}")
    int delete(long id);
  }

  @BeforeAll
  static void connect() {
    Documents.create(db);
    sessions = sessions(db.url());
  }

  private static SqlSessionFactory sessions(String url) {
    Configuration configuration =
        new Configuration(
            new Environment(
                "test", new JdbcTransactionFactory(), new DriverManagerDataSource(url)));
    configuration.addMapper(Docs.class);
    return new SqlSessionFactoryBuilder().build(configuration);
  }

  private static Doc insert(SqlSession session, String title) {
    Doc doc = new Doc();
    doc.title = title;
    session.getMapper(Docs.class).insert(doc);
    return doc;
  }

  @Test
  void commitsAndRollsBack() {
    try (SqlSession session = sessions.openSession()) {
      Docs docs = session.getMapper(Docs.class);
      Doc doc = insert(session, null);
      doc.title = "named";
      assertThat(docs.update(doc)).isEqualTo(1);
      session.commit();

      assertThat(docs.delete(doc.id)).isEqualTo(1);
      assertThat(docs.find(doc.id)).isNull();
      session.rollback();

      assertThat(docs.find(doc.id)).extracting("title", "version").containsExactly("named", 1);
    }
  }

  @Test
  void aBatchGetsItsKeysAndCounts() {
    try (SqlSession session = sessions.openSession(ExecutorType.BATCH)) {
      Doc first = insert(session, "one");
      Doc second = insert(session, "two");

      assertThat(session.flushStatements().get(0).getUpdateCounts()).containsExactly(1, 1);
      session.commit();
      assertThat(Documents.titles(db, first.id, second.id)).containsExactly("one", "two");
    }
  }

  @Test
  void aStaleVersionThrowsOrCountsZeroAsTheUrlSays() {
    try (SqlSession throwing = sessions.openSession(true);
        SqlSession counting = sessions(db.url("onStaleVersion=count")).openSession(true)) {
      Doc stale = insert(throwing, "old");
      throwing.getMapper(Docs.class).update(stale);

      assertThatThrownBy(() -> throwing.getMapper(Docs.class).update(stale))
          .hasCauseInstanceOf(OptimisticLockException.class);
      assertThat(counting.getMapper(Docs.class).update(stale)).isZero();
    }
  }
}
