# Required before the main script, on both routes.
module Goldstar
  # A program may give one of these names to something of its own, as with `Process = Struct.new(:id)`.
  %i[
    Array Complex Encoding Enumerator Exception File Float Hash Integer IO Kernel Module Numeric Proc Process Random
    Rational String Struct Symbol Time
  ].each { |name| const_set(name, Object.const_get(name)) }

  SUPPORT = __dir__
  BOX = File.dirname(SUPPORT)
  WORK = File.join(BOX, "work")
  # Where the spec's code seems to be, so that its require_relative finds the student's files.
  STAFF_CODE = File.join(WORK, "(check)")
  SEED = ENV.delete("GOLDSTAR_SEED")&.to_i
  PLAIN = !ENV.delete("GOLDSTAR_PLAIN").nil?
  LAUNCHED = Process.pid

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
    REPORT.write("#{own_work { Values.record(record) }}\n") if LAUNCHED.equal?(Process.pid)
  end

  # Runs Goldstar's code amid the student's. Its failure must never pass for theirs.
  def self.own_work
    yield
  rescue StandardError => error
    Kernel.raise if error.equal?(@students_error)

    REPORT.write("{\"error\":\"launcher\",\"message\":#{"#{error.class}: #{error.message}".b.tr("^ -~", " ").dump.delete("#")}}\n")
    Process.exit!(1)
  end

  # Marks a call from `own_work` that may run the student's code, such as an enumerator.
  def self.students_work
    yield
  rescue StandardError => @students_error
    Kernel.raise
  end

  # The first handler to be registered runs last, so it sees what the program's own have left.
  def self.report_at_exit
    main, compiled = $0.dup, false
    TracePoint.new(:script_compiled) do |trace|
      trace.disable if (compiled ||= trace.instruction_sequence.path == main)
    end.enable
    Kernel.at_exit do
      error = $!
      # Ruby only prints what is wrong with its main script, so that is compiled again.
      error = Errors.syntax_error_in(main) || error if !compiled && (error.nil? || SyntaxError === error)
      case error
      when nil, SystemExit, SignalException then nil
      when NoMemoryError then REPORT.write("{\"error\":\"memory\"}\n")
      else report(Errors.describe(error))
      end
    end
  end

  def self.show(value, label = nil)
    fields = nil.equal?(label) ? { value: value } : { label: "#{label}", value: value }
    VALUES.write("#{own_work { Values.record(fields) }}\n")
    value
  end

  def self.attempt
    yield
  rescue SystemExit, SignalException, NoMemoryError, SyntaxError, LoadError
    Kernel.raise
  rescue Exception => error
    # A method that is not there must not pass for one that raises the right error.
    own_work { Errors.mismatch(error) || Errors.newer_ruby(error) } ? Kernel.raise : error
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
end

require_relative "gems" if Goldstar.support?("gems.rb")
require_relative "waiting" if Goldstar.support?("waiting.rb")
require_relative "seed" if Goldstar::SEED
require_relative "definitions" if Goldstar.support?("definitions.rb")
require_relative "tests" if Goldstar.support?("tests.rb")
$stdout.sync = true if ENV.delete("GOLDSTAR_TALKING")

# If Ruby fails before this first record, the fault is Goldstar's.
Goldstar.report(box: Goldstar::BOX)
Goldstar.report_at_exit
Goldstar.run_staff_code("preload") if Goldstar.support?("preload")
