import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { MachineError } from "../../../graders/model/errors.ts";
import { folder } from "../../support/cli.ts";
import { bench, valuesOf } from "../bench.ts";

const settings = { entries: ["suite"], libraries: { "course.rb": "NAME = 'CS1'" } };
const fast = await bench("ruby", settings);
const plain = await bench("ruby", { ...settings, plain: true });

/** Valid programs that a launcher could disturb. `ruby main.rb` says what each should do. */
const UNUSUAL = {
  "looks at itself": "p $0, __FILE__, caller, DATA.read, ENV.keys.grep(/GOLDSTAR/), local_variables\n__END__\ndata",
  "uses threads and a child": `p (1..20).map { |n| Thread.new { n } }.sum(&:value)
$stdout.flush; Process.wait(fork { raise "in the child" }); p $?.exitstatus`,
  "leaves its last work to its exit": "at_exit { puts $!.message; exit 3 }\nEND { puts 'last' }\nraise 'oops'",
  "replaces and closes its streams": `require "stringio"
line = gets; $stdin = StringIO.new("more"); puts line, gets; $stdout.close; $stderr.close`,
  "changes the core classes, and then asks for a gem": `class Array; def sum = 0; def shuffle = 1; end
def open(door) = door
require "minitest"; p Minitest.class`,
  "declares its encoding": Buffer.from('# encoding: iso-8859-1\np "caf\xe9".size, __ENCODING__', "latin1"),
};

test.each(Object.entries(UNUSUAL))("a program that %s does the same by both routes", async (_name, source) => {
  const files = { "main.rb": source };
  const options = { cwd: folder(files), input: "a\n", reject: false, stripFinalNewline: false };
  const wanted = execaSync(fast.context.tools.get("ruby").path, ["main.rb"], options);
  expect(wanted.stdout).not.toBe("");
  for (const route of [fast, plain]) {
    const { stdout, exit, fault } = await route.run(files, { stdin: "a\n" });
    expect({ stdout, exit, fault }).toEqual({ stdout: wanted.stdout, exit: wanted.exitCode });
  }
});

test.each([
  ["a crash", { "a.rb": "require './b'\nf", "b.rb": "def f\n  raise KeyError\nend" }, undefined],
  ["a missing end", { "a.rb": "if true\n  puts 1\n" }, "does-not-compile"],
  ["a missing file", { "a.rb": "require_relative 'helpers'", "helper.rb": "" }, "missing"],
  ["the end of input", { "a.rb": "gets.chomp" }, undefined],
])("both routes say the same of %s", async (_name, files, cause) => {
  const [one, other] = [await fast.run(files), await plain.run(files)];
  expect([one.fault?.cause, one.crash === undefined]).toEqual([cause, cause !== undefined]);
  expect([other.fault, other.crash, other.exit]).toEqual([one.fault, one.crash, one.exit]);
});

test("the plain route has RubyGems and the real gets, and keeps the spec's flags, seed, preload and libraries", async () => {
  const source = "require 'course'; print $LOADED_FEATURES.grep(/rubygems.rb/).size, $VERBOSE, NAME, N, rand; gets";
  const scene = { seed: 7, preload: "N = 2" };
  const seeded = (await fast.run({ "a.rb": "print rand" }, scene)).stdout;
  const warning = await bench("ruby", { ...settings, flags: ["-w"], plain: true });
  const session = await warning.start({ "a.rb": `${source}; p method(:gets).source_location` }, scene);
  expect((await session.reply()).text).toBe(`1trueCS12${seeded}`);
  session.send("");
  expect((await session.reply()).text).toBe("nil\n");
  await session.finish();
});

test.each([
  ["no initialize", "class Account; end", "Account.new(-1)"],
  ["a reader for a method", "class Account; attr_reader :take; end", "Account.new.take(-1)"],
  ["too small a struct", "Account = Struct.new(:name)", "Account.new('a', -1)"],
  ["a method that is made with no def", "class Account\n  define_method(:take) { 1 }\nend", "Account.new.take(-1)"],
  ["only Object's method of that name", "class Account; end", "Account.new.freeze(-1)"],
])("a class with %s does not earn an ArgumentError", async (_name, source, call) => {
  const { fault } = await fast.probe({ "a.rb": source }, `require "./a"; show attempt { ${call} }`);
  expect(fault.cause).toBe("missing");
});

test("a probe shows values though the student has taken the names of core classes", async () => {
  const source = "Process = Struct.new(:id)\nComplex = Struct.new(:re)";
  const observation = await fast.probe({ "a.rb": source }, "require './a'; show [Process.new(1), Complex.new(2)]");
  expect([observation.fault, valuesOf(observation)[0].map(({ fields }) => fields)]).toEqual([
    undefined,
    [{ id: 1 }, { re: 2 }],
  ]);
});

test("an ArgumentError of the student's own is a value", async () => {
  const source = "class Account\n  def initialize(sum)\n    raise ArgumentError if sum < 0\n  end\nend";
  const observation = await fast.probe({ "a.rb": source }, "require './a'; show attempt { Account.new(-1) }");
  expect([valuesOf(observation)[0].$thrown, observation.fault]).toEqual(["ArgumentError", undefined]);
});

test("a crash in the launcher is thrown, and one in the student's enumerator is theirs", async () => {
  const broken = "def (Goldstar::Values).text(_) = nope; show 'a'";
  await expect(fast.probe({}, broken)).rejects.toThrow(/Goldstar's own code failed.*NameError/);
  const { crash } = await fast.probe({ "a.rb": "ALL = Enumerator.new { 1 / 0 }" }, "require './a'; show ALL");
  expect(crash.reason).toBe("The program crashed with ZeroDivisionError.");
});

test("a standard library that the machine lacks is not the student's fault", async () => {
  const lacking =
    "$LOAD_PATH.reject! { |folder| Dir.glob('zlib.*', base: folder).any? }; Gem.paths = { 'GEM_PATH' => '' }";
  await expect(plain.run({ "a.rb": "require 'zlib'" }, { preload: lacking })).rejects.toThrow(MachineError);
});

test.each(["p Set.new", "p [1].map { it + 1 }"])(
  "what a newer Ruby allows is never a final failure: %s",
  async (source) => {
    const { fault, exit } = await fast.run({ "a.rb": source });
    expect(exit === 0 || fault.doubtful).toBe(true);
  },
);

describe("with definitions-only", () => {
  const scene = { definitionsOnly: true };

  test("a method of a collection is not taken for the student's method of that name", async () => {
    const source = `class Stack; def push(item) = 1; end
def store(item) = 1
def fetch = gets
WORDS, SIZES = [], {}
%w[a b].each { |word| WORDS.push(word); SIZES.store(word, 1) }
FIRST = SIZES.fetch("a")
fetch if __FILE__ == $0`;
    const observation = await fast.probe({ "a.rb": source }, "require './a'; show [WORDS, FIRST]", scene);
    expect([valuesOf(observation), observation.altered]).toEqual([[[["a", "b"], 1]], undefined]);
  });

  test("the fast route says that it left something out, and the plain route leaves out nothing", async () => {
    const source = "ALL = []\ndef load_words = ALL.push(1)\nload_words\nname = gets.chomp\ndef count = ALL.size";
    const seen = async (route) => {
      const observation = await route.probe({ "a.rb": source }, "require './a'; show count", scene);
      return [valuesOf(observation), observation.altered];
    };
    expect(await seen(fast)).toEqual([[0], true]);
    expect(await seen(plain)).toEqual([[1], undefined]);
  });
});
