debian python3 python3-nbformat python3-ipython python3-markdown-it black
ln -sf /usr/bin/python3 "$tools/bin/python3-debian"
debian_files python3-nbclient python-nbsphinx-doc
