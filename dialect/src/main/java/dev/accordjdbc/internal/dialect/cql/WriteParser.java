package dev.accordjdbc.internal.dialect.cql;

import dev.accordjdbc.internal.dialect.text.Token;
import dev.accordjdbc.internal.dialect.text.TokenReader;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Reads CQL's INSERT, UPDATE and DELETE, and the WHERE clause of its SELECT. */
final class WriteParser {
  private static final CqlWrite.Target NO_TARGET = new CqlWrite.Target("", null, null);

  private final TokenReader in;
  private final TermParser terms;
  private final List<CqlWrite.Assignment> assignments = new ArrayList<>();
  private final Set<CqlWrite.Modifier> modifiers = EnumSet.noneOf(CqlWrite.Modifier.class);
  private List<CqlWrite.Relation> where = List.of();
  private List<CqlWrite.Relation> conditions = List.of();
  private CqlWrite.Existence existence = CqlWrite.Existence.ANY;

  WriteParser(TokenReader in, Markers markers) {
    this.in = in;
    terms = new TermParser(in, markers);
  }

  /** Reads one write, and stops at what follows it. */
  CqlWrite write() {
    Token first = in.next();
    CqlWrite.Verb verb =
        Words.isInsert(first)
            ? CqlWrite.Verb.INSERT
            : first.is("update") ? CqlWrite.Verb.UPDATE : CqlWrite.Verb.DELETE;
    TableReference table =
        switch (verb) {
          case INSERT -> insert();
          case UPDATE -> update();
          case DELETE -> delete();
        };
    return new CqlWrite(
        verb, table, List.copyOf(assignments), where, existence, conditions, Set.copyOf(modifiers));
  }

  private TableReference insert() {
    in.expect("into");
    TableReference table = TableReference.read(in);
    if (in.accept("json")) {
      modifiers.add(CqlWrite.Modifier.JSON);
      terms.term();
      if (in.accept("default") && !in.accept("null")) {
        in.expect("unset");
      }
    } else {
      columnsAndValues();
    }
    if (in.accept("if")) {
      in.expect("not", "exists");
      existence = CqlWrite.Existence.ABSENT;
    }
    using();
    return table;
  }

  private void columnsAndValues() {
    if (!in.accept("(")) {
      throw in.expected("the list of columns, which CQL requires,");
    }
    List<String> columns = new ArrayList<>();
    do {
      columns.add(in.name());
    } while (in.accept(","));
    in.expect(")");
    in.expect("values", "(");
    for (int i = 0; i < columns.size(); i++) {
      assignments.add(
          new CqlWrite.Assignment(
              new CqlWrite.Target(columns.get(i), null, null),
              CqlWrite.Operator.SET,
              terms.term()));
      in.expect(i + 1 < columns.size() ? "," : ")");
    }
  }

  private TableReference update() {
    TableReference table = TableReference.read(in);
    using();
    in.expect("set");
    do {
      assignments.add(assignment());
    } while (in.accept(","));
    whereAndConditions();
    return table;
  }

  private TableReference delete() {
    if (!in.at("from")) {
      do {
        assignments.add(new CqlWrite.Assignment(target(), CqlWrite.Operator.SET, new Term.Null()));
      } while (in.accept(","));
    }
    in.expect("from");
    TableReference table = TableReference.read(in);
    using();
    whereAndConditions();
    return table;
  }

  /** Reads a USING clause if one comes next, and returns what all so far have asked for. */
  Set<CqlWrite.Modifier> using() {
    if (in.accept("using")) {
      do {
        boolean ttl = in.accept("ttl");
        if (!ttl && !in.accept("timestamp")) {
          throw in.expected("TTL or TIMESTAMP");
        }
        modifiers.add(ttl ? CqlWrite.Modifier.TTL : CqlWrite.Modifier.TIMESTAMP);
        terms.operand();
      } while (in.accept("and"));
    }
    return modifiers;
  }

  private CqlWrite.Assignment assignment() {
    CqlWrite.Target target = target();
    if (in.at("+=") || in.at("-=")) {
      return new CqlWrite.Assignment(target, sign(in.next()), terms.term());
    }
    in.expect("=");
    if (atColumn(0, target) && (in.peek(1).is("+") || in.peek(1).is("-"))) {
      in.next();
      return new CqlWrite.Assignment(target, sign(in.next()), terms.term());
    }
    int start = in.position();
    Term prefix = terms.operand();
    if (in.at("+") && atColumn(1, target)) {
      in.seek(in.position() + 2);
      if (terms.atTermEnd()) {
        return new CqlWrite.Assignment(target, CqlWrite.Operator.PREPEND, prefix);
      }
    }
    in.seek(start);
    return new CqlWrite.Assignment(target, CqlWrite.Operator.SET, terms.term());
  }

  private static CqlWrite.Operator sign(Token token) {
    return token.value().startsWith("+") ? CqlWrite.Operator.ADD : CqlWrite.Operator.REMOVE;
  }

  private boolean atColumn(int ahead, CqlWrite.Target target) {
    return target.isWhole()
        && in.peek(ahead).isName()
        && in.peek(ahead).value().equals(target.column());
  }

  private CqlWrite.Target target() {
    String column = in.name();
    if (in.accept("[")) {
      Term element = terms.term();
      in.expect("]");
      return new CqlWrite.Target(column, element, null);
    }
    return new CqlWrite.Target(column, null, in.accept(".") ? in.name() : null);
  }

  private void whereAndConditions() {
    in.expect("where");
    where = relations();
    if (in.accept("if", "exists")) {
      existence = CqlWrite.Existence.PRESENT;
    } else if (in.accept("if")) {
      conditions = relations();
    }
  }

  List<CqlWrite.Relation> relations() {
    List<CqlWrite.Relation> relations = new ArrayList<>();
    do {
      relations.add(relation());
    } while (in.accept("and"));
    return List.copyOf(relations);
  }

  private CqlWrite.Relation relation() {
    if (in.peek().isName()) {
      int start = in.position();
      CqlWrite.Target target = target();
      if (in.peek().isOneOf(Words.COMPARISONS) || in.at("in")) {
        return new CqlWrite.Relation(target, in.next().value(), terms.term());
      }
      if (in.accept("contains")) {
        return new CqlWrite.Relation(
            target, in.accept("key") ? "contains key" : "contains", terms.term());
      }
      in.seek(start);
    }
    terms.term();
    return new CqlWrite.Relation(NO_TARGET, "", new Term.Opaque());
  }
}
