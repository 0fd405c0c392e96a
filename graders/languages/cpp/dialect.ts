import type { Trouble } from "../../model/observation.ts";
import type { Dialect, RuntimePart } from "../c/dialect.ts";
import { frameworkPart, TEST_FILE, withFramework } from "./frameworks.ts";

const BASE: RuntimePart = { folder: "cpp", files: ["goldstar.cpp", "goldstar.hpp"], wraps: [] };
const SEED: RuntimePart = {
  folder: "cpp",
  files: ["seed.cpp"],
  wraps: [
    "time",
    "_ZNSt6chrono3_V212system_clock3nowEv",
    "_ZNSt6chrono3_V212steady_clock3nowEv",
    "_ZNSt13random_device9_M_getvalEv",
  ],
};
const ENGINE = /\b(random_device|mt19937\w*|default_random_engine|minstd_rand0?|ranlux\w+|knuth_b)\b/;

const COMMON_HEADERS = [
  ...["algorithm", "array", "cmath", "cstdint", "cstring", "deque", "functional", "iostream", "iterator", "limits"],
  ...["list", "map", "memory", "numeric", "optional", "queue", "set", "sstream", "stack", "stdexcept", "string"],
  ...["tuple", "unordered_map", "unordered_set", "utility", "vector"],
];
const LACKS_HEADER =
  /member of 'std'|in namespace 'std'|(incomplete type|undefined template) '(const )?std::|'std::.*' has (initializer but )?incomplete type|'(u?int\d+_t|size_t)'/;

/** In the words of libstdc++, and of libc++. */
const UNCAUGHT =
  /terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?|uncaught exception of type ((?:[^:\n]|::)*)(?:: (.*))?/;
const LIBRARY_ASSERTION = /include\/c\+\+\/.*?:\d+: .*[Aa]ssertion '?(.*?)'? failed/;

export const CPP: Dialect = {
  title: "C++",
  compiler: "c++",
  units: [".cpp", ".cc", ".cxx"],
  headers: [".h", ".hpp", ".hh", ".hxx", ".tpp", ".ipp", ".inl"],
  standardPrefix: "c++",
  folder: "cpp",
  header: "goldstar.hpp",
  headersForShow: ["iosfwd"],
  runtime: (task, mention) => [
    BASE,
    ...(task.seed !== undefined && mention(ENGINE) ? [SEED] : []),
    ...(task.entry.kind === "suite" ? [frameworkPart(task, mention)] : []),
  ],
  testFile: TEST_FILE,
  withFramework,
  explainAbort,
  headerKind: "c++-header",
  strict: [],
  mustBeIncluded: /\btemplate\s*</,
  needsRealInput: /\b(fileno|freopen|f?getw(c|char|s)|f?wscanf|wcin|sync_with_stdio)\b/,
  flags: ({ family, major }, { sanitize }) => [
    "-std=gnu++17",
    // Up to GCC 12, nearly every standard header brought this one in, and much code leans on that.
    ...(family === "clang" || major > 12 ? ["-include", "stdint.h"] : []),
    // GCC only warns of these.
    ...(family === "clang"
      ? ["-Wno-error=register", "-Wno-error=c++11-narrowing", "-Wno-error=reserved-user-defined-literal"]
      : []),
    ...(sanitize ? ["-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"] : []),
  ],
  headersFor: (error) => (LACKS_HEADER.test(error) ? COMMON_HEADERS : []),
  standardName:
    /^(string|vector|(unordered_)?(map|set)|pair|tuple|optional|cout|endl|[io]?stringstream|to_string|make_(pair|tuple|unique|shared)|(runtime|logic|(und|ov)erflow)_error|out_of_range|invalid_argument)$/,
};

function explainAbort(stderr: string): Trouble | undefined {
  const [matched, ...groups] = stderr.match(UNCAUGHT) ?? [];
  if (matched !== undefined) {
    const [written = "", message] = groups.filter((group) => group !== undefined);
    const type = written.replace(/<.*/, "").replace(/.*::/, "");
    return {
      reason: `The program crashed with ${type}.`,
      detail: message ? `${type}: ${message}` : type,
      advice: "An exception was thrown, and nothing caught it.",
    };
  }
  const broken = stderr.match(LIBRARY_ASSERTION)?.[1];
  if (broken === undefined) return undefined;
  if (/empty\(\)|nonempty/.test(broken)) return { reason: "The program took an item from an empty container." };
  if (/size\(\)|_Nm/.test(broken)) return { reason: "The program used an index past the end of a container." };
  return { reason: "The program broke a rule of the standard library.", detail: `It requires that ${broken}` };
}
