package dev.accordjdbc.internal.dialect.ddl;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import dev.accordjdbc.internal.dialect.type.DataType;
import dev.accordjdbc.internal.dialect.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the actions of ALTER TABLE, in SQL's forms and CQL's. */
final class AlterationParser {
  private final TokenReader reader;
  private final String keyspace;
  private final Function<String, @Nullable DataType> userTypes;
  private final List<Alteration> alterations = new ArrayList<>();

  AlterationParser(
      TokenReader reader, String keyspace, Function<String, @Nullable DataType> userTypes) {
    this.reader = reader;
    this.keyspace = keyspace;
    this.userTypes = userTypes;
  }

  List<Alteration> read() {
    do {
      if (reader.accept("with")) {
        alterations.add(new Alteration.SetOptions(TableOptions.read(reader)));
      } else if (reader.at("drop", "compact", "storage") || atCqlColumnAction()) {
        alterations.add(new Alteration.Cql(Clauses.rest(reader)));
      } else if (reader.accept("add")) {
        readAdd();
      } else if (reader.accept("drop")) {
        readDrop();
      } else if (reader.accept("rename")) {
        readRename();
      } else if (reader.accept("alter")) {
        readAlterColumn();
      } else {
        refuseLaterValidation();
        throw reader.expected("ADD, ALTER, DROP, RENAME or WITH");
      }
      refuseLaterValidation();
    } while (reader.accept(","));
    return List.copyOf(alterations);
  }

  private void refuseLaterValidation() {
    if (reader.at("not", "valid") || reader.at("validate", "constraint")) {
      throw Failure.NOT_SUPPORTED.because(
          "Adding a constraint always checks the existing rows. Leave out NOT VALID and VALIDATE CONSTRAINT.");
    }
  }

  /** Masks and Cassandra's own checks. */
  private boolean atCqlColumnAction() {
    int action = reader.at("alter", "if", "exists") ? 4 : 2;
    Token word = reader.peek(reader.peek(action).is("drop") ? action + 1 : action);
    return reader.at("alter")
        && !reader.at("alter", "column")
        && (word.is("masked") || word.is("check"));
  }

  private void readAdd() {
    reader.accept("column");
    boolean ifNotExists = reader.accept("if", "not", "exists");
    ElementParser parser = new ElementParser(reader, keyspace, userTypes);
    alterations.add(
        new Alteration.Add(reader.at("(") ? parser.readList() : parser.readOne(), ifNotExists));
  }

  private void readDrop() {
    if (reader.at("primary", "key")) {
      throw Failure.NOT_SUPPORTED.because(
          "Cassandra cannot change a table's primary key. Create a new table and copy the rows.");
    }
    if (reader.accept("foreign", "key")
        || (reader.peek(1).isName() && reader.accept("constraint"))) {
      boolean ifExists = reader.accept("if", "exists");
      alterations.add(
          new Alteration.DropConstraint(reader.name(), ifExists, Clauses.cascade(reader)));
      return;
    }
    acceptColumnWord();
    boolean ifExists = reader.accept("if", "exists");
    List<String> columns = reader.at("(") ? Clauses.names(reader) : List.of(reader.name());
    boolean cascade = Clauses.cascade(reader);
    String suffix = reader.at("using") ? " " + Clauses.rest(reader) : "";
    columns.forEach(
        column -> alterations.add(new Alteration.DropColumn(column, ifExists, cascade, suffix)));
  }

  private void readRename() {
    if (reader.at("to") || (reader.at("constraint") && !reader.peek(1).is("to"))) {
      throw Failure.NOT_SUPPORTED.because(
          "A table or constraint cannot be renamed. Create the new one, copy any rows, and drop the old one.");
    }
    acceptColumnWord();
    boolean ifExists = reader.accept("if", "exists");
    do {
      String from = reader.name();
      reader.expect("to");
      alterations.add(new Alteration.RenameColumn(from, reader.name(), ifExists));
    } while (reader.accept("and"));
  }

  private void readAlterColumn() {
    acceptColumnWord();
    String column = reader.name();
    if (reader.accept("set", "not", "null")) {
      alterations.add(new Alteration.SetNotNull(column, true));
    } else if (reader.accept("drop", "not", "null")
        || reader.accept("set", "null")
        || reader.accept("null")) {
      alterations.add(new Alteration.SetNotNull(column, false));
    } else if (reader.accept("set", "default")) {
      alterations.add(new Alteration.SetDefault(column, ElementParser.readDefault(reader)));
    } else if (reader.accept("drop", "default")) {
      alterations.add(new Alteration.SetDefault(column, null));
    } else if (reader.accept("rename", "to")) {
      alterations.add(new Alteration.RenameColumn(column, reader.name(), false));
    } else if (reader.accept("set", "data", "type") || reader.accept("type")) {
      readType(column);
    } else if (reader.accept("set", "generated")) {
      alterations.add(new Alteration.SetGenerated(column, ElementParser.readAlways(reader)));
    } else if (reader.at("restart") || reader.accept("set")) {
      alterations.add(new Alteration.AlterIdentity(column, SequenceClauses.read(reader)));
    } else if (Clauses.atAny(reader, "add", "drop")) {
      throw Failure.NOT_SUPPORTED.because(
          "ALTER COLUMN changes a column's type, NOT NULL or DEFAULT. To generate values, give it a DEFAULT from a sequence.");
    } else {
      readType(column);
    }
  }

  private void readType(String column) {
    alterations.add(new Alteration.SetType(column, SqlType.read(reader, userTypes)));
    if (reader.at("using")) {
      throw Failure.NOT_SUPPORTED.because(
          "A change of type never converts values. Leave out USING, and change them with UPDATE.");
    }
    if (reader.accept("not", "null")) {
      alterations.add(new Alteration.SetNotNull(column, true));
    }
  }

  /** In CQL a column may be called "column". */
  private void acceptColumnWord() {
    if (reader.peek(1).isName() && !reader.peek(1).is("to")) {
      reader.accept("column");
    }
  }
}
