# Required before the main script. Ruby starts without RubyGems, which takes four fifths of its start-up time.
module Goldstar
  SUPPORT = __dir__
  BOX = File.dirname(SUPPORT)
  WORK = File.join(BOX, "work")
  # Where the spec's code seems to be, so that its require_relative finds the student's files.
  STAFF_CODE = File.join(WORK, "(check)")
  SEED = ENV.delete("GOLDSTAR_SEED")&.to_i

  def self.channel(name)
    File.open(File.join(BOX, "side", name), "ab").tap { |file| file.sync = true }
  end

  def self.support?(name)
    File.exist?(File.join(SUPPORT, name))
  end

  REPORT = channel("report")
  VALUES = channel("values")

  require_relative "values"
  require_relative "errors"

  def self.report(record)
    REPORT.write("#{Values.record(record)}\n")
  end

  def self.show(value, label = nil)
    named = nil.equal?(label) ? "" : "\"label\":#{Values.text("#{label}")},"
    VALUES.write("{#{named}\"value\":#{Values.encode(value)}}\n")
    value
  end

  def self.attempt
    yield
  rescue SystemExit, SignalException, NoMemoryError, SyntaxError, LoadError
    Kernel.raise
  rescue Exception => error
    # A method that is not there must not pass for one that raises the right error.
    Errors.mismatch(error) ? Kernel.raise : error
  end

  # A refinement is seen only by the spec's code, so a student's own top-level `show` neither hides ours nor is hidden.
  module Showing
    refine Object do
      private

      def show(value, label = nil)
        Goldstar.show(value, label)
      end

      def attempt(&block)
        Goldstar.attempt(&block)
      end
    end
  end

  def self.run_staff_code(name)
    source = "using Goldstar::Showing\n#{File.read(File.join(SUPPORT, name), encoding: "UTF-8")}"
    begin
      code = RubyVM::InstructionSequence.compile(source, STAFF_CODE, STAFF_CODE, 0)
    rescue SyntaxError => error
      report(error: "staff-syntax", message: error.message)
      Process.exit!(1)
    end
    code.eval
  end

  # Runs a probe or a suite. An error that escapes is its last value.
  def self.to_the_end
    $LOAD_PATH.push(WORK)
    yield
    report(end: true)
  rescue SystemExit, SignalException, NoMemoryError
    Kernel.raise
  rescue Exception => error
    show(error)
    report(Errors.describe(error))
    Process.exit(1)
  end

  def self.load_gems
    return false if @gems_asked

    @gems_asked = true
    Kernel.require "rubygems"
    true
  end
end

module Kernel
  alias goldstar_require require

  def require(path)
    goldstar_require(path)
  rescue LoadError => error
    Kernel.raise unless error.path == path && !path.start_with?(".", "/") && Goldstar.load_gems
    require(path)
  end

  def gem(*requirements)
    Kernel.remove_method(:gem)
    Goldstar.load_gems
    gem(*requirements)
  end

  private :require, :goldstar_require, :gem
end

# What RubyGems would have loaded.
autoload :Gem, "rubygems"
autoload :RbConfig, "rbconfig"
autoload :Monitor, "monitor"
autoload :MonitorMixin, "monitor"

Goldstar.report(box: Goldstar::BOX)
launched = Process.pid
# The first handler to be registered runs last, so it sees what the program's own have left.
at_exit do
  error = $!
  if NoMemoryError === error
    Goldstar::REPORT.write("{\"error\":\"memory\"}\n")
  elsif error && !(SystemExit === error) && !(SignalException === error) && Process.pid == launched
    Goldstar.report(Goldstar::Errors.describe(error))
  end
end

$stdout.sync = true if ENV.delete("GOLDSTAR_TALKING")
require_relative "waiting" if Goldstar.support?("waiting.rb")
require_relative "seed" if Goldstar::SEED
require_relative "definitions" if Goldstar.support?("own-files")
Goldstar.run_staff_code("preload") if Goldstar.support?("preload")
