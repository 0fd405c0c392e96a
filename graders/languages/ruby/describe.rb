# Tells where this Ruby is, and which of the gems named as arguments it has. It loads none of them.
require "rbconfig"

def say(*fields)
  puts fields.join("\t")
end

say "program", RbConfig.ruby
say "version", RUBY_VERSION
say "prefix", RbConfig::CONFIG["prefix"]
exit if ARGV.empty?

require "rubygems"
# The sandbox has another home folder, so RubyGems would not find the user's own gems by itself.
folders = Gem.path.select { |folder| File.directory?(folder) }
folders.each { |folder| say "folder", folder }
say "env", "GEM_PATH", folders.join(File::PATH_SEPARATOR)
ARGV.each do |name|
  gem = Gem::Specification.find_all_by_name(name).max_by(&:version) || Gem::Specification.find_by_path(name)
  if gem
    say "package", name, gem.version
  elsif $LOAD_PATH.any? { |folder| File.file?(File.join(folder, "#{name}.rb")) }
    say "package", name, RUBY_VERSION
  end
end
