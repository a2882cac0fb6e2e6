databaseChangeLog:
  - changeSet:
      id: tables
      author: test
      changes:
        - createSequence: {sequenceName: ticket_numbers, startValue: 100, incrementBy: 1}
        - createTable:
            tableName: Owner
            remarks: People
            columns:
              - column: {name: id, type: bigint, autoIncrement: true, constraints: {primaryKey: true}}
              - column: {name: email, type: varchar(50), constraints: {nullable: false, unique: true}}
              - column: {name: active, type: boolean, defaultValueBoolean: true}
              - column: {name: joined, type: datetime, defaultValueComputed: CURRENT_TIMESTAMP}
              - column: {name: token, type: uuid}
              - column: {name: notes, type: clob}
              - column: {name: photo, type: blob}
              - column: {name: credit, type: currency}
        - insert:
            tableName: Owner
            columns:
              - column: {name: id, valueNumeric: 1}
              - column: {name: email, value: "o'hara@example.com"}
              - column: {name: joined, valueDate: "2024-03-01T10:20:30"}
        - createTable:
            tableName: ticket
            columns:
              - column: {name: id, type: int, constraints: {primaryKey: true, primaryKeyName: pk_ticket}}
              - column: {name: owner_id, type: bigint}
      rollback:
        - dropTable: {tableName: ticket}
        - dropTable: {tableName: Owner, cascadeConstraints: true}
        - dropSequence: {sequenceName: ticket_numbers}
  - changeSet:
      id: alterations
      author: test
      preConditions:
        - tableExists: {tableName: ticket}
        - not:
            - columnExists: {tableName: ticket, columnName: title}
      changes:
        - addColumn:
            tableName: ticket
            columns:
              - column: {name: title, type: varchar(20)}
        - addNotNullConstraint: {tableName: ticket, columnName: title}
        - addDefaultValue: {tableName: ticket, columnName: title, defaultValue: untitled}
        - createIndex:
            tableName: ticket
            indexName: ticket_by_owner
            columns:
              - column: {name: owner_id}
        - addUniqueConstraint: {tableName: ticket, columnNames: title, constraintName: one_title}
        - addForeignKeyConstraint:
            constraintName: ticket_owner
            baseTableName: ticket
            baseColumnNames: owner_id
            referencedTableName: Owner
            referencedColumnNames: id
        - createView: {viewName: titles, selectQuery: SELECT title FROM ticket}
  - changeSet:
      id: data
      author: test
      changes:
        - modifyDataType: {tableName: ticket, columnName: title, newDataType: varchar(40)}
        - insert:
            tableName: ticket
            columns:
              - column: {name: id, valueSequenceNext: ticket_numbers}
              - column: {name: owner_id, valueNumeric: 1}
        - loadData: {tableName: ticket, file: liquibase/tickets.csv}
      rollback:
        - delete: {tableName: ticket}
  - changeSet:
      id: cql
      author: test
      runInTransaction: false
      changes:
        - sql:
            splitStatements: false
            sql: |
              CREATE TABLE tags (id int PRIMARY KEY, names set<text>) WITH gc_grace_seconds = 60;
              BEGIN BATCH
                INSERT INTO tags (id, names) VALUES (1, {'a'});
                INSERT INTO tags (id, names) VALUES (2, {'b'});
              APPLY BATCH;
      rollback: DROP TABLE tags
