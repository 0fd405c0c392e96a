package goldstar;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Stands in for the annotations of this name in jh61b and JGrade. It has the elements of them all. */
@Retention(RetentionPolicy.RUNTIME)
public @interface GradedTest {
  String name() default "";

  String number() default "";

  double max_score() default 1;

  double points() default 1;

  String visibility() default GradedTestResult.VISIBLE;

  int max_output_length() default 0;

  boolean suppress_output() default false;
}
