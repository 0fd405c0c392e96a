import { describe, expect, test } from "vitest";
import { bench, valuesOf } from "./bench.ts";

const ruby = await bench("ruby", { entries: ["suite"], libraries: { "course.rb": "COURSE = 'CS1'" } });

describe("a Ruby program", () => {
  test("is Ruby's own main script", async () => {
    const files = {
      "game.rb": `require "./words"\nrequire_relative "lib/more"\nrequire "course"\nat_exit { puts "bye" }
p [__FILE__ == $0, $0, WORDS, MORE, COURSE, DATA.read, gets, ARGV]\n__END__\ndata`,
      "words.rb": "WORDS = 1",
      "lib/more.rb": "MORE = 2",
      "in.txt": "from a file\n",
    };
    const { stdout, stderr } = await ruby.run(files, { args: ["in.txt", "-x"] });
    expect(stdout + stderr).toBe('[true, "game.rb", 1, 2, "CS1", "data", "from a file\\n", ["-x"]]\nbye\n');
  });

  test("starts without RubyGems, and gets it when it asks for a gem or for Gem", async () => {
    const loaded = "p $LOADED_FEATURES.grep(/rubygems.rb/).size";
    const run = async (code) => (await ruby.run({ "a.rb": code })).stdout;
    expect(await run(`require "set"; ${loaded}`)).toBe("0\n");
    expect(await run(`require "minitest"; p Minitest.class`)).toBe("Module\n");
    expect(await run(`gem "minitest"; ${loaded}`)).toBe("1\n");
    expect(await run(`p Gem::Version.new("1.10") > Gem::Version.new("1.9")`)).toBe("true\n");
  });

  test("may end with abort, which is neither a crash nor a fault", async () => {
    const observation = await ruby.run({ "a.rb": "abort 'no more words'" });
    expect(observation).toMatchObject({ exit: 1, stderr: "no more words\n" });
    expect(observation.crash ?? observation.fault).toBeUndefined();
  });

  test("has a syntax error or a missing file named, in a file that it requires too", async () => {
    const broken = await ruby.run({ "a.rb": "require_relative 'b'", "b.rb": "\ndef f(\nend" });
    expect(broken.fault).toMatchObject({ cause: "does-not-compile", location: { file: "b.rb", line: 3 } });
    const absent = await ruby.run({ "a.rb": "require './words'", "word.rb": "" });
    expect(absent.fault).toMatchObject({ cause: "missing", advice: expect.stringContaining("Found word.rb") });
  });

  test("with a bad first line or encoding does not compile, and a bad eval is only a crash", async () => {
    expect((await ruby.run({ "a.rb": "#!/bin/bash\nputs 1" })).fault.cause).toBe("does-not-compile");
    expect((await ruby.compile({ "a.rb": "# coding: nonsense\n" })).fault.cause).toBe("does-not-compile");
    const { fault, crash } = await ruby.run({ "a.rb": "eval '1 +'" });
    expect([fault, crash.reason]).toEqual([undefined, "The program crashed with SyntaxError."]);
  });

  test("gets no warning from the launcher under -w, and starts in 64 MB", async () => {
    const warning = await bench("ruby", { flags: ["-w"] });
    const scene = { seed: 1, preload: "show 1", limits: { memory: 64 * 2 ** 20 } };
    const session = await warning.start({ "a.rb": "puts 1" }, scene);
    await session.reply();
    expect(await session.finish()).toMatchObject({ stdout: "1\n", stderr: "" });
  });

  test("has a trace with neither the box's path nor staff lines", async () => {
    const files = { "a.rb": "require_relative 'given'\nrequire './b'", "b.rb": "def f\n  given\nend\nf" };
    const { crash, stderr } = await ruby.run(files, { staff: { "given.rb": "def given; Object.new.nope; end" } });
    expect(crash.location).toEqual({ file: "b.rb", line: 2 });
    expect(crash.detail).not.toMatch(/given\.rb|0x0/);
    expect(stderr).not.toMatch(/work|support|launch/);
  });

  test("keeps its own show apart from the preloaded code's, whose values go to the right reply", async () => {
    const preload = `class Object; def self.method_added(name); show(name, "defined"); end; end`;
    const session = await ruby.start(
      { "a.rb": "def show(x) = print(x)\nshow 1\ngets\ndef later; end\ngets" },
      { preload },
    );
    expect(await session.reply()).toEqual({ text: "1", values: [{ label: "defined", value: "show" }], waiting: true });
    session.send("");
    expect((await session.reply()).values).toEqual([{ label: "defined", value: "later" }]);
    expect(valuesOf(await session.finish())).toEqual(["show", "later"]);
  });

  test.each([
    ["gets(chomp: true)", "p gets(chomp: true)"],
    ["$_", "gets; p $_.chomp"],
    ["each_line", "$stdin.each_line { |line| p line.chomp }"],
    ["STDIN.readline", "p STDIN.readline.strip"],
  ])("can read with %s in a dialogue", async (_name, code) => {
    const session = await ruby.start({ "a.rb": code });
    await session.reply();
    session.send("é");
    expect((await session.reply()).text).toBe('"é"\n');
    await session.finish();
  });

  test("is seeded however it makes its generator, unless it picks a fixed seed", async () => {
    const code =
      "p rand(1e9), Random.new.rand(1e9); srand; p rand(1e9); srand(Time.now.to_i); p rand(1e9); srand 1; p rand(1e9)";
    const lines = async (seed) => (await ruby.run({ "a.rb": code }, { seed })).stdout.trim().split("\n");
    const [first, again, other] = await Promise.all([lines(1), lines(1), lines(2)]);
    expect(again).toEqual(first);
    expect(other.map((line, at) => line === first[at])).toEqual([false, false, false, false, true]);
  });
});

describe("a Ruby probe", () => {
  test("shows canonical values, whatever the student has reopened", async () => {
    const files = {
      "a.rb": `require "set"
class Array; def map; 1; end; def join(*); 2; end; def each; end; def sort; end; end
class Integer; def to_s; "?"; end; end
class String; def gsub(*); "?"; end; end
def format(*) = 3
module Shapes; class Node; def initialize; @next = self; @id = :a; end; def class; 4; end; end; end
Point = Struct.new(:x)`,
    };
    const code = `set = (require "set"; Set[2, 1]); require_relative "a"
show [set, { a: nil }, 2**53 + 1, 1e20, 0.0 / 0, 1.5, "\\"\\n\\xE0", Shapes::Node.new, Point.new(1), 1..3]`;
    expect(valuesOf(await ruby.probe(files, code))).toEqual([
      [
        { $set: [1, 2] },
        { $map: [["a", null]] },
        { $int: "9007199254740993" },
        { $float: "1.0e+20" },
        { $float: "NaN" },
        1.5,
        '"\n\udce0',
        { $object: "Node", fields: { id: "a", next: { $cycle: "Node" } } },
        { $object: "Point", fields: { x: 1 } },
        { $object: "Range", fields: { value: expect.any(String) } },
      ],
    ]);
  });

  test("does not take a wrong signature for the ArgumentError that it hoped for", async () => {
    const files = { "a.rb": "class Words\n  def initialize(file, size); end\nend" };
    const { fault } = await ruby.probe(files, "require './a'; show attempt { Words.new('x') }");
    expect(fault).toMatchObject({ cause: "missing", advice: "Found initialize(file, size)." });
  });

  test("names a missing class, and the one that is nearly it", async () => {
    const { fault } = await ruby.probe({ "a.rb": "class Word; end" }, "require 'a'; Words.new");
    expect(fault.reason).toBe("The class or constant Words is missing.");
    expect(fault.advice).toContain("Found Word,");
  });

  test("ends early at exit!", async () => {
    expect((await ruby.probe({ "a.rb": "exit!(0)" }, "require './a'; show 1")).fault.cause).toBe("ended-early");
  });

  test("fails a value that is too deep to show, and does not cut it short", async () => {
    const { fault } = await ruby.probe({}, "show (1..400).inject([]) { |inner, _| [inner] }");
    expect(fault.cause).toBe("resource-limit");
  });

  test.each(["2000.times { show 'x' * 100 }", "show 'x' * 200_000"])("floods its values with %s", async (code) => {
    expect((await ruby.probe({}, code, { limits: { output: 50_000 } })).fault.cause).toBe("output-limit");
  });

  test("with a syntax error of its own is the grader's fault", async () => {
    await expect(ruby.probe({}, "show(")).rejects.toThrow(/spec's own code/);
  });

  test("can load only the definitions of a file", async () => {
    const source = `require "set"
RULES = <<~TEXT
  be kind
TEXT
def words = File.open("w.txt") { |file| file.gets } || abort; WORDS = words
$squares = []
3.times { |n| $squares << n * n }
def ask; print "? "; gets.chomp; end
name = ask
LOUD = name.upcase
puts "Welcome"; def double(n) = n * 2
loop do
  ask
end
begin
  ask
rescue => error
  retry
end
until false do end
class Late; def line = __LINE__ || puts; end unless defined?(Late)`;
    const code = "require './a'; show [RULES, WORDS, $squares, double(2), Late.new.line]";
    const observation = await ruby.probe({ "a.rb": source, "w.txt": "kiwi" }, code, { definitionsOnly: true });
    expect(valuesOf(observation)).toEqual([["be kind\n", "kiwi", [0, 1, 4], 4, 21]]);
    expect(observation.stdout).toBe("");
  });
});

test("a minitest suite counts each test", async () => {
  const suite = `require "minitest/autorun"\nrequire_relative "a"
class ATest < Minitest::Test
  def test_exits = exit
  def test_fails = assert_equal(3, two)
  def test_passes = assert_equal(2, two)
  def test_raises = nope
  def test_skips = skip
end
describe("two") { it("is even") { _(two).must_be :even? } }`;
  const { values, fault, stdout } = await ruby.suite({ "a.rb": "def two = 2" }, { "a_test.rb": suite });
  expect(Object.fromEntries(values.map(({ label, value }) => [label, value.$thrown ?? value]))).toEqual({
    "ATest#test_exits": "SystemExit",
    "ATest#test_fails": "Assertion",
    "ATest#test_passes": true,
    "ATest#test_raises": "NameError",
    "ATest#test_skips": "skipped",
    "two#test_0001_is even": true,
  });
  expect([fault, stdout]).toEqual([undefined, ""]);
});
