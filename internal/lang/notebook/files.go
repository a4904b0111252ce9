// Package notebook holds the rules for Jupyter notebooks.
package notebook
