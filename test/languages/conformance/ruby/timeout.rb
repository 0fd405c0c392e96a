stop = Time.now + 30
nil while Time.now < stop
