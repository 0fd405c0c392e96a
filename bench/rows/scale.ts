import { type GradedClass, grade, makeClass, recordGoldens } from "../class.ts";
import { duration, type Row, times } from "../row.ts";

/** The programs are as cheap as can be, so whatever in the grader grows with the class has nothing to hide behind. */
export const scale: Row = async (setting) => {
  const graded = async (students: number): Promise<GradedClass> =>
    grade(await recordGoldens(makeClass("bench/course", "greeting", { ...setting, students })), setting);
  const small = await graded(setting.students);
  const large = await graded(setting.students * 10);
  const [time, memory] = [large.seconds / small.seconds, large.peakMemory / small.peakMemory];
  const megabytes = ({ peakMemory }: GradedClass): string => `${Math.round(peakMemory / 2 ** 20)} MB`;
  return [
    {
      work: `${large.folders.length} submissions: time`,
      ours: duration(large.seconds),
      theirs: `${setting.students}: ${duration(small.seconds)}`,
      figure: times(time),
      target: "at most 11 times",
      holds: time <= 11,
    },
    {
      work: `${large.folders.length} submissions: the grader's peak memory`,
      ours: megabytes(large),
      theirs: `${setting.students}: ${megabytes(small)}`,
      figure: times(memory),
      target: "at most 1.5 times",
      holds: memory <= 1.5,
    },
  ];
};
