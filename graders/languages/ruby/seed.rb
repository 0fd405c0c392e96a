module Goldstar
  # A program that seeds itself from the clock, or from nothing, gets the check's seed. A fixed seed is its own choice.
  module Seed
    SOURCE = Random.new(SEED)

    def self.for(given)
      from_clock = Numeric === given && [1, 1e3, 1e6, 1e9].any? { |unit| (given / unit - Time.now.to_f).abs < 2**23 }
      given.nil? || from_clock ? SOURCE.rand(2**62) : given
    end

    module Generator
      def initialize(seed = nil)
        super(Seed.for(seed))
      end
    end

    module Global
      def srand(seed = nil)
        super(Seed.for(seed))
      end

      def new_seed
        Seed.for(nil)
      end
    end

    Random.srand(SEED)
    Random.prepend(Generator)
    Random.singleton_class.prepend(Global)
    Kernel.module_eval do
      remove_method :srand
      singleton_class.remove_method :srand
      define_method(:srand) { |seed = nil| Random.srand(seed) }
      module_function :srand
    end
  end
end
