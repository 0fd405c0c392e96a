# Runs each minitest test in the order of their names, and shows how it went.
module Goldstar
  module Suite
    def self.run(files)
      # Otherwise `require "minitest/autorun"` would run every test again at exit.
      Minitest.class_variable_set(:@@installed_at_exit, true)
      Minitest.seed = 0 if Minitest.respond_to?(:seed=)
      files.each { |file| Kernel.require File.join(WORK, file) }
      Minitest::Runnable.runnables.each do |type|
        Values.sort(type.runnable_methods).each { |name| Goldstar.show(outcome(type, name), "#{type.name}##{name}") }
      end
    end

    def self.outcome(type, name)
      Random.srand(SEED) if SEED
      result = type.new(name).run
      return "skipped" if result.skipped?

      failure = result.failure
      Minitest::UnexpectedError === failure ? failure.error : failure || true
    rescue SystemExit => error
      error
    end
  end
end

# Before the work folder joins the load path, where a student's file could stand in for it.
Goldstar.load_gems
require "minitest"
require "minitest/spec"
Goldstar.to_the_end { Goldstar::Suite.run(ARGV.shift(ARGV.size)) }
