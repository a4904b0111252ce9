debian clang clang-format libclang-dev
debian_source lua5.4 '*.[ch]'
debian_source libtommath '*.[ch]'
debian_source box2d '*/src/*' '*/include/*'
# Its tests print source text through a header's macros, which docs/noise.md lists as an exception.
debian_source ninja-build --exclude='*_test.cc' '*/src/*'
llvm=$(/usr/bin/clang -print-resource-dir)/../../..
/usr/bin/clang -O1 -Wall -Werror -I"$llvm/include" -o "$tools/bin/clang-judge" "$here/judges/clang_judge.c" -L"$llvm/lib" -lclang
