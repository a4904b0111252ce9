debian libgoogle-gson-java
have javac || debian default-jdk-headless
conda groovy "" --no-deps groovy=4_0_28
debian_source gradle '*.gradle' '*.groovy'
debian_source groovy '*.gradle' '*.groovy'
