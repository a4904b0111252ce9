debian scala libgoogle-gson-java
have javac || debian default-jdk-headless
debian_source scala '*/src/*.scala'
