package goldstar;

/** Stands in for the constants that tests written for JGrade import. */
public final class GradedTestResult {
  public static final String VISIBLE = "visible";
  public static final String HIDDEN = "hidden";
  public static final String AFTER_DUE_DATE = "after_due_date";
  public static final String AFTER_PUBLISHED = "after_published";

  private GradedTestResult() {}
}
