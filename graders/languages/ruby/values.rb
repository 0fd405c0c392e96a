module Goldstar
  # Writes canonical JSON. Students reopen core classes, so it keeps the methods that it needs from before they can.
  module Values
    MAX_DEPTH = 300
    ESCAPES = (0..31).to_h { |code| [code.chr, format("\\u%04x", code)] }.merge("\"" => "\\\"", "\\" => "\\\\")

    {
      map: [Array, :map], join: [Array, :join], sort: [Array, :sort], pairs: [Hash, :to_a],
      members: [Struct, :to_h], gsub: [String, :gsub], bytes: [String, :b], digits: [Integer, :to_s],
      decimal: [Float, :to_s], spelling: [Symbol, :to_s], class_of: [Kernel, :class],
      variables: [Kernel, :instance_variables], variable: [Kernel, :instance_variable_get],
      name_of: [Module, :name], superclass_of: [Class, :superclass]
    }.each do |name, (owner, original)|
      method = owner.instance_method(original)
      define_singleton_method(name) { |receiver, *args, &block| method.bind(receiver).call(*args, &block) }
    end

    class << self
      def encode(value, open = {}.compare_by_identity)
        case value
        when nil then "null"
        when true then "true"
        when false then "false"
        when Integer then integer(value)
        when Float then float(value)
        when Rational then record("$exact" => "#{digits(value.numerator)}/#{digits(value.denominator)}")
        when Complex then "{\"$object\":\"Complex\",\"fields\":#{record(imag: value.imaginary, real: value.real)}}"
        when String then text(value)
        when Symbol then text(spelling(value))
        when Exception then thrown(value)
        else big_decimal?(value) ? big_decimal(value) : nested(value, open)
        end
      end

      def record(fields, open = {}.compare_by_identity)
        "{#{join(map(pairs(fields)) { |name, value| "#{encode(name)}:#{encode(value, open)}" }, ",")}}"
      end

      def text(string)
        string = String.new(string)
        case string.encoding
        when Encoding::UTF_8, Encoding::BINARY, Encoding::US_ASCII then nil
        else string = string.encode("UTF-8", invalid: :replace, undef: :replace)
        end
        "\"#{gsub(bytes(string), /["\\\x00-\x1f]/, ESCAPES)}\""
      end

      def simple_name(type)
        name = name_of(type)
        name ? gsub(name, /.*::/, "") : "(anonymous)"
      end

      # Ruby 3.1 adds its suggestions to the message, where RubyGems is loaded.
      def message_of(error)
        "#{error.respond_to?(:original_message) ? error.original_message : error.message}"
      rescue StandardError
        ""
      end

      private

      def integer(value)
        value > 2**53 || value < -2**53 ? "{\"$int\":\"#{digits(value)}\"}" : digits(value)
      end

      def float(value)
        plain = value.finite? && (value.abs < 1e9 || value != value.floor)
        plain ? decimal(value) : "{\"$float\":\"#{decimal(value)}\"}"
      end

      def big_decimal?(value)
        Numeric === value && name_of(class_of(value)) == "BigDecimal"
      end

      def big_decimal(value)
        return float(value.to_f) unless value.finite?

        record("$exact" => value.to_s(value.exponent.abs < 30 ? "F" : "E"))
      end

      def thrown(error)
        type = class_of(error)
        parents = []
        parents = [*parents, simple_name(type)] until Object.equal?(type = superclass_of(type))
        record("$thrown" => simple_name(class_of(error)), "parents" => parents, "message" => message_of(error))
      end

      def nested(value, open)
        return record("$cycle" => simple_name(class_of(value))) if open[value]

        if open.size >= MAX_DEPTH
          Goldstar.report(error: "too-deep")
          Process.exit!(1)
        end
        open[value] = true
        json = container(value, open)
        open.delete(value)
        json
      end

      def container(value, open)
        case value
        when Array then list(map(value) { |item| encode(item, open) })
        when Hash then "{\"$map\":#{list(map(pairs(value)) { |pair| list(map(pair) { |one| encode(one, open) }) })}}"
        when Enumerator then encode(Goldstar.students_work { value.to_a }, open)
        else set?(value) ? "{\"$set\":#{list(sort(map(Goldstar.students_work { value.to_a }) { |item| encode(item, open) }))}}" : object(value, open)
        end
      end

      def set?(value)
        !Object.autoload?(:Set) && defined?(::Set) && Class === ::Set && ::Set === value && ::Set.method_defined?(:superset?)
      end

      def object(value, open)
        "{\"$object\":#{text(simple_name(class_of(value)))},\"fields\":#{record(fields(value), open)}}"
      end

      # Core objects such as a Range or a Time keep their state where no instance variable shows it.
      def fields(value)
        return members(value) if Struct === value
        return Goldstar.students_work { value.to_h } if RUBY_VERSION >= "3.2" && ::Data === value
        return { name: simple_name(value) } if Module === value

        own = {}
        map(sort(variables(value))) { |name| own[gsub(spelling(name), /\A@/, "")] = variable(value, name) }
        own.empty? && native?(value) ? { value: Goldstar.students_work { value.to_s } } : own
      end

      def native?(value)
        return false if Proc === value || IO === value || !class_of(value).method_defined?(:to_s)

        method = class_of(value).instance_method(:to_s)
        method.owner != Kernel && method.source_location.nil?
      end

      def list(items)
        "[#{join(items, ",")}]"
      end
    end
  end
end
