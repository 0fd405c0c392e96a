# Loaded before the work folder joins the load path, where a student's file could stand in for these.
require "minitest"
require "minitest/spec"

module Goldstar
  # Runs each minitest test in the order of their names, and shows when it starts and how it went.
  module Tests
    # Two tests may have one name, so this counts them.
    DONE = File.read(File.join(SUPPORT, "skip"), encoding: "UTF-8").split("\0").each_with_object(Hash.new(0)) { |label, counts| counts[label] += 1 }

    def self.run(files)
      # Otherwise `require "minitest/autorun"` would run every test again at exit.
      Minitest.class_variable_set(:@@installed_at_exit, true)
      Minitest.seed = 0 if Minitest.respond_to?(:seed=)
      # What a test prints must count against that test's limit.
      $stdout.sync = true
      Values.map(files) { |file| Kernel.require File.join(WORK, file) }
      Values.map(Minitest::Runnable.runnables) do |type|
        Values.map(Values.sort(type.runnable_methods)) do |name|
          label = "#{type.name}##{name}"
          next unless (DONE[label] -= 1) < 0

          Goldstar.show("started", label)
          Goldstar.show(outcome(type, name), label)
        end
      end
    end

    def self.outcome(type, name)
      Random.srand(SEED) if SEED
      result = type.new(name).run
      return "skipped" if result.skipped?

      failure = result.failure
      return failure || true unless Minitest::UnexpectedError === failure

      stop_unless_a_failure(failure.error)
      failure.error
    rescue SystemExit => error
      error
    end

    # What this Ruby lacks may be no fault of the student's.
    def self.stop_unless_a_failure(error)
      return unless Goldstar.own_work { Errors.lacking(error) || Errors.newer_ruby(error) }

      Goldstar.report(Errors.describe(error))
      Process.exit!(1)
    end
  end
end
