# Ruby starts without RubyGems, which takes four fifths of its start-up time. The first need of it loads it.
module Goldstar
  def self.load_gems
    return false if @gems_asked

    @gems_asked = true
    Kernel.require "rubygems"
    true
  end
end

module Kernel
  alias goldstar_require require

  def require(path)
    goldstar_require(path)
  rescue LoadError => error
    Kernel.raise unless error.path == path && !path.start_with?(".", "/") && Goldstar.load_gems
    require(path)
  end

  def gem(*requirements)
    Kernel.remove_method(:gem)
    Goldstar.load_gems
    gem(*requirements)
  end

  private :require, :goldstar_require, :gem
end

# What RubyGems would have loaded.
autoload :Gem, "rubygems"
autoload :RbConfig, "rbconfig"
autoload :Monitor, "monitor"
autoload :MonitorMixin, "monitor"
