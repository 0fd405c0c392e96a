module Goldstar
  # Says how much input has been consumed before each read, for systems that cannot see a process block.
  module Waiting
    SIGNAL = Goldstar.channel("waiting")
    @consumed = 0

    def self.reading(stream, chomp = false)
      if STDIN.equal?(stream)
        SIGNAL.write("#{@consumed}\n")
        data = yield
        @consumed += Integer === data ? 1 : data.to_s.bytesize
      else
        data = yield
      end
      chomp && data ? data.chomp : data
    end

    def self.watch(owner, names, &stream)
      names.each do |name|
        original = owner.instance_method(name)
        verbose, $VERBOSE = $VERBOSE, nil
        owner.define_method(name) do |*args, chomp: false|
          # The ending of a line must be counted before it is cut off.
          line = Waiting.reading(stream.call, chomp && !(String === args[0])) { original.bind(self).call(*args) }
          chomp && String === args[0] && line ? line.chomp(args[0]) : line
        end
        $VERBOSE = verbose
      end
    end

    module Lines
      def each_line(*args, **options)
        return enum_for(:each_line, *args, **options) unless block_given?

        while (line = gets(*args, **options))
          yield line
        end
        self
      end
      alias each each_line
    end

    watch(STDIN.singleton_class, %i[gets readline getc readchar getbyte readbyte]) { STDIN }
    STDIN.extend(Lines)
    watch(Kernel, %i[gets readline]) { ARGF.file }
    Kernel.module_eval { private :gets, :readline }
  end
end
