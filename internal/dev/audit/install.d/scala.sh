debian scala libgoogle-gson-java
have javac || debian default-jdk-headless
mkdir -p "$tools/samples" && cp "$here"/samples/*.scala "$tools/samples"
