error = ARGV.lazy.map { |path| Goldstar::Errors.syntax_error_in(path) }.find(&:itself)
Goldstar.report(error ? Goldstar::Errors.syntax(error) : { end: true })
exit(error.nil?)
