if have micromamba; then
	conda python python3 python=3.13 black=25
else
	debian python3 black
	ln -sf /usr/bin/python3 "$tools/bin/"
fi
