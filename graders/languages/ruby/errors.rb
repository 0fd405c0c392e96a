module Goldstar
  # Turns an error into a record for ../side/report.
  module Errors
    # Those that come with some Ruby since 3.1, but that a system may pack apart or that a later Ruby has dropped.
    STANDARD_LIBRARIES = %w[
      abbrev base64 benchmark bigdecimal cgi csv date dbm debug digest drb erb etc fiddle gdbm getoptlong io/console irb json
      logger matrix minitest/mock mutex_m net/ftp net/imap net/pop net/smtp nkf observer openssl ostruct prime pstore psych racc
      rake rdoc readline reline resolv-replace rexml rinda rss securerandom strscan syslog test/unit tracer yaml zlib
    ].freeze
    # Names that a program has without a `require`, from this version on.
    NEWER_NAMES = { Set: "3.2", Data: "3.2", it: "3.4" }.freeze

    class << self
      def describe(error)
        basics = { type: Values.name_of(Values.class_of(error)) || "an error", message: Values.message_of(error), error: "other" }
        basics.merge(frames: frames(error)).merge(newer_ruby(error) || mismatch(error) || lacking(error) || cause(error))
      rescue StandardError
        basics
      end

      # The spec's code asked for a class or method that is not there, or not with these parameters.
      def mismatch(error)
        first, second = error.backtrace_locations
        if NameError === error && first&.path == STAFF_CODE
          absent_name(error)
        elsif ArgumentError === error && /\A(wrong number of arguments|(missing|unknown) keyword|struct size differs)/.match?(error.message)
          # A method that is not written in Ruby, such as Object's own `initialize`, has its caller's path.
          return inherited_signature(first) if first&.path == STAFF_CODE

          second = error.backtrace_locations[2] if second&.base_label == "new"
          signature(first) if second&.path == STAFF_CODE
        end
      end

      def lacking(error)
        path = error.path if LoadError === error
        return unless path && STANDARD_LIBRARIES.any? { |name| "#{path}/".start_with?("#{name}/", "#{name}.") }

        { error: "lacking", name: "#{path.delete_suffix(".rb")}.rb", what: "The library #{path}" }
      end

      def newer_ruby(error)
        version = NEWER_NAMES[error.name] if NameError === error && !(NoMethodError === error)
        return unless version && RUBY_VERSION < version && error.backtrace_locations&.first&.path != STAFF_CODE

        { needs: "Ruby #{version}" }
      end

      def syntax(error)
        file, line = error.message.scrub.match(/^(.+?):(\d+): /)&.captures
        { error: "syntax", name: file || $0, message: error.message, frames: [[file, line.to_i]] }
      end

      def syntax_error_in(path)
        RubyVM::InstructionSequence.compile(File.read(path, encoding: "UTF-8"), path)
        nil
      rescue SyntaxError, ArgumentError => error
        error
      end

      private

      def cause(error)
        case error
        when SyntaxError then syntax(error)
        when LoadError then absent_file(error.path)
        when SystemStackError then { error: "recursion" }
        when EOFError then error.message.include?("end of file") && input_over? ? { error: "input" } : {}
        when Errno::ENOENT, Errno::EACCES then unopened(error.message[/ - (.+)/m, 1])
        else nil_from_input?(error) ? { error: "input" } : {}
        end
      end

      def frames(error)
        Values.map(error.backtrace.to_a[0, 200]) do |entry|
          file, line, name = entry.scrub.match(/\A(.+?):(\d+)(?::in [`'](.*)')?/)&.captures
          [file, line.to_i, name]
        end
      end

      def absent_file(path)
        return {} unless path

        file = "#{path.delete_prefix("./").delete_suffix(".rb")}.rb"
        { error: "absent", name: file, what: path.match?(%r{[/\\]}) ? "The file #{file}" : "The library #{path}" }
      end

      def unopened(path)
        path ? { error: "file", name: path } : {}
      end

      def absent_name(error)
        name = error.name.to_s
        receiver = error.receiver
        if error.message.start_with?("uninitialized constant")
          return { error: "absent", name: name, what: "The class or constant #{name}", found: receiver.constants }
        end

        type = Module === receiver ? receiver : Values.class_of(receiver)
        top_level = TOPLEVEL_BINDING.receiver.equal?(receiver)
        return if receiver.respond_to?(name, true) || !(top_level || own?(type))

        owner = top_level ? "" : "#{Values.simple_name(type)}#{Module === receiver ? "." : "#"}"
        found = top_level ? Object.private_instance_methods(false) : receiver.methods - Object.instance_methods
        { error: "absent", name: name, what: "The method #{owner}#{name}", found: found }
      rescue ArgumentError
        nil # An error that was made by hand has no receiver.
      end

      def own?(type)
        return true unless Object.respond_to?(:const_source_location)

        type.name && Object.const_source_location(type.name).to_a[0].to_s.start_with?(WORK)
      end

      def signature(frame)
        line = source_of(frame.absolute_path).lines[frame.lineno - 1].to_s
        found = line[/\bdef\s+([^;#\n]+)/, 1]
        return { error: "signature", what: "The method #{frame.base_label}", found: [found.strip] } if found

        # Ruby's own error points at where the method is made. One on any other line was raised on purpose.
        { error: "signature", what: "The method" } if line.match?(/\b(attr_\w+|define_method|lambda)\b|->/) && !line.match?(/\b(raise|fail)\b/)
      end

      def inherited_signature(frame)
        return { error: "signature", what: "The method initialize", found: ["no initialize"] } if %w[initialize new].include?(frame.base_label)

        { error: "signature", what: "The method" }
      end

      # At the end of input `gets` gives nil, and the error comes from whatever is done with that.
      def nil_from_input?(error)
        misused = NoMethodError === error ? error.receiver.nil? && "".respond_to?(error.name) : error.message.match?(/\bnil\b/)
        misused && input_over? && error.backtrace_locations.to_a.any? do |frame|
          next unless frame.absolute_path&.start_with?(WORK)

          source_of(frame.absolute_path).lines[[frame.lineno - 4, 0].max...frame.lineno].to_a.any?(/\bgets\b/)
        end
      end

      def input_over?
        STDIN.stat.file? && STDIN.eof?
      end

      def source_of(path)
        path && File.file?(path) ? File.read(path, encoding: "UTF-8").scrub : ""
      end
    end
  end
end
