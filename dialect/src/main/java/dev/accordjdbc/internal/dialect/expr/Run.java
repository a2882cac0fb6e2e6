package dev.accordjdbc.internal.dialect.expr;

import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.data.TableRead;
import dev.accordjdbc.internal.dialect.plan.Context;
import dev.accordjdbc.internal.dialect.type.Values;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of one statement, as seen from one of its queries or subqueries. */
public final class Run {
  private final Context context;
  private final TableRead.Purpose purpose;
  private final @Nullable Object[] outer;
  private final Run root;
  private @Nullable IdentityHashMap<Object, Object> cache;
  private long heldBytes;

  public Run(Context context, TableRead.Purpose purpose) {
    this.context = context;
    this.purpose = purpose;
    outer = Expr.NO_ROW;
    root = this;
  }

  private Run(Run root, @Nullable Object[] outer) {
    context = root.context;
    purpose = root.purpose;
    this.outer = outer;
    this.root = root;
  }

  public Context context() {
    return context;
  }

  /** Who learns what this statement reads. */
  public TableRead.Purpose purpose() {
    return purpose;
  }

  /** The view of a subquery that takes these values from the row around it. */
  public Run inner(@Nullable Object[] outerValues) {
    return new Run(root, outerValues);
  }

  @Nullable Object outer(int index) {
    return outer[index];
  }

  /** What a part of the plan keeps until the statement ends, made on first need. */
  @SuppressWarnings("unchecked") // An owner always stores the same type.
  public <T> T kept(Object owner, Supplier<T> maker) {
    if (root.cache == null) {
      root.cache = new IdentityHashMap<>();
    }
    IdentityHashMap<Object, Object> kept = root.cache;
    Object value = kept.get(owner);
    if (value == null) {
      value = maker.get();
      kept.put(owner, value);
    }
    return (T) value;
  }

  /** Starts to count the memory of one activity, such as "Sorting", against the budget. */
  public Holding hold(String activity) {
    return new Holding(activity);
  }

  /** The memory that one operator holds. */
  public final class Holding {
    /** An array's header, and an entry in the list or hash table that holds it. */
    private static final int ROW_BYTES = 80;

    private final String activity;
    private long bytes;

    private Holding(String activity) {
      this.activity = activity;
    }

    public void add(@Nullable Object[] row) {
      add(sizeOf(row));
    }

    public void remove(@Nullable Object[] row) {
      add(-sizeOf(row));
    }

    public void add(long moreBytes) {
      bytes += moreBytes;
      root.heldBytes += moreBytes;
      if (root.heldBytes > context.memoryBudget()) {
        throw Failure.LIMIT.because(
            activity
                + " takes the statement past its "
                + context.memoryBudget()
                + " bytes of memory. Narrow the query, add a LIMIT, or raise queryMemory.");
      }
    }

    public long bytes() {
      return bytes;
    }

    public void release() {
      root.heldBytes -= bytes;
      bytes = 0;
    }

    private static long sizeOf(@Nullable Object[] row) {
      long size = ROW_BYTES + (long) Integer.BYTES * row.length;
      for (Object value : row) {
        size += Values.size(value);
      }
      return size;
    }
  }
}
