debian python3 libpg-query1504.0
ln -sf /usr/bin/python3 "$tools/bin/python3-debian"
debian_source postgresql-15 '*.sql'
