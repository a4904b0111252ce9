debian ruby
