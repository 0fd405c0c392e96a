module Goldstar
  # Loads a student's file without running its program. Statements are wrapped in place, so lines keep their numbers.
  # On the plain route none is left out, but one that fails, as at the end of input, is still passed over.
  module Definitions
    FILES = File.read(File.join(SUPPORT, "own-files"), encoding: "UTF-8").split("\0").map { |name| File.join(WORK, name) }
    DEFINITIONS = %i[CLASS MODULE SCLASS DEFN DEFS ALIAS].freeze
    ASSIGNMENTS = %i[CDECL GASGN LASGN DASGN IASGN MASGN OP_ASGN_OR].freeze
    DECLARING = %i[require require_relative load include prepend extend using private public define_method].freeze
    # A word is a constant, a global, or the name of a method, which has a dot where it is called on an object.
    READING = %i[gets readline $stdin STDIN ARGF Readline].freeze
    RUNNING = %i[puts print p pp printf .puts .print .printf warn $stdout STDOUT sleep loop exit .exit exit! abort $0 $PROGRAM_NAME WHILE UNTIL].freeze
    # `WORDS.push(word)` sets data up, even where the student has a `push` of their own.
    FILLING = [*[Array, Hash, String, Integer, File].flat_map(&:instance_methods), :add].map { |name| :".#{name}" }.freeze
    LEFT_OUT = ["if false then begin; ", "; end end"].freeze
    ALLOWED_TO_FAIL = ["begin; begin; ", "; end; rescue StandardError, SystemExit; end"].freeze

    class << self
      # Done before any of the student's code runs, since that may change the methods used here.
      def prepare
        trees = FILES.to_h { |path| [path, parse(path)] }.compact
        @methods = trees.values.flat_map { |tree| methods_in(tree) }
        @reading = spread(READING)
        @running = spread(READING + RUNNING) + (@methods.map(&:first) - FILLING)
        @altered = {}
        @compiled = trees.to_h { |path, tree| [path, compile(path, tree)] }
      end

      def compiled(path)
        Goldstar.report(altered: true) if @compiled[path] && @altered[path]
        @compiled[path]
      end

      private

      # A file with a syntax error is left to Ruby, which reports it if the file is ever loaded.
      def parse(path)
        quietly { RubyVM::AbstractSyntaxTree.parse(source_of(path)).children.last }
      rescue SyntaxError, ArgumentError, EncodingError
        nil
      end

      def source_of(path)
        File.read(path, encoding: "BOM|UTF-8")
      end

      def compile(path, tree)
        lines = source_of(path).b.lines
        statements(tree).reverse_each do |node|
          next if definition?(node) || guard?(node)

          left_out = !PLAIN && program?(node)
          @altered[path] ||= left_out
          before, after = left_out ? LEFT_OUT : ALLOWED_TO_FAIL
          lines[node.last_lineno - 1].insert(node.last_column, after)
          lines[node.first_lineno - 1].insert(node.first_column, before)
        end
        quietly { RubyVM::InstructionSequence.compile(lines.join.force_encoding("UTF-8"), path, path) }
      rescue SyntaxError
        nil
      end

      def statements(node)
        node.type == :BLOCK ? nodes_in(node).flat_map { |child| statements(child) } : [node]
      end

      def definition?(node)
        return true if DEFINITIONS.include?(node.type) || (node.type == :BEGIN && nodes_in(node).empty?)

        call = node.type == :ITER ? node.children.first : node
        return %i[include prepend extend].include?(call.children[1]) if call.type == :CALL

        %i[FCALL VCALL].include?(call.type) && DECLARING.include?(call.children.first)
      end

      # `if __FILE__ == $0`, whose body no `require` runs.
      def guard?(node)
        test, _body, otherwise = node.children
        return false unless node.type == :IF && otherwise.nil? && test.type == :OPCALL && test.children[1] == :==

        (words_in(test) & %i[$0 $PROGRAM_NAME]).any?
      end

      def program?(node)
        words = words_in(node)
        if ASSIGNMENTS.include?(node.type)
          # A block that is only stored, such as a lambda or the body of a Struct, runs nothing yet.
          value = nodes_in(node).last
          stored = value && (value.type == :LAMBDA || (value.type == :ITER && stores_block?(value.children.first)))
          return !stored && (words & @reading).any?
        end
        (words & @running).any?
      end

      def stores_block?(call)
        (words_in(call) & %i[lambda proc Proc Struct Class Module Data]).any?
      end

      # These words, and the names of all methods that lead to one of them.
      def spread(words)
        more = @methods.select { |_name, used| (used & words).any? }.map(&:first) - words
        more.empty? ? words : spread(words + more)
      end

      # A constructor is called by its class's name, and a top-level method is never called on an object.
      def methods_in(node, owner = nil)
        owner = node.children.first.children.last if %i[CLASS MODULE].include?(node.type)
        return nodes_in(node).flat_map { |child| methods_in(child, owner) } unless %i[DEFN DEFS].include?(node.type)

        name = node.children.grep(Symbol).first
        words = name == :initialize && owner ? [owner] : [name, *(:".#{name}" if owner || node.type == :DEFS)]
        words.product([words_in(node)])
      end

      # `file.gets` reads a file: only a bare `gets`, or one on a stream that is named here, reads the input.
      def words_in(node)
        own = node.children.grep(Symbol)
        own = own.map { |name| :".#{name}" } if on_an_object?(node)
        own = [] if %i[LVAR DVAR LASGN DASGN LIT SYM].include?(node.type)
        running = nodes_in(node).reject { |child| DEFINITIONS.include?(child.type) }
        [node.type, *own, *running.flat_map { |child| words_in(child) }]
      end

      def on_an_object?(node)
        return false unless %i[CALL QCALL ATTRASGN].include?(node.type)

        receiver = node.children.first
        receiver.type != :SELF && !(receiver.type == :CONST && receiver.children == [:Kernel])
      end

      def nodes_in(node)
        node.children.grep(RubyVM::AbstractSyntaxTree::Node)
      end

      def quietly
        verbose, $VERBOSE = $VERBOSE, nil
        yield
      ensure
        $VERBOSE = verbose
      end
    end

    prepare
  end
end

# Ruby asks this hook for the code of each file that it loads.
def (RubyVM::InstructionSequence).load_iseq(path)
  Goldstar::Definitions.compiled(File.expand_path(path))
end
