Goldstar.to_the_end { Goldstar::Tests.run(ARGV.shift(ARGV.size)) }
