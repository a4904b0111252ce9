debian php-cli php-ast
# Real code to mutate.
debian php-twig php-symfony-console
