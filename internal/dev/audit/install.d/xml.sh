debian python3 libxml2-utils
ln -sf /usr/bin/python3 "$tools/bin/python3-debian"
debian_source maven '*/pom.xml'
debian_source android-platform-frameworks-data-binding '*/res/*.xml' '*/AndroidManifest.xml'
debian_source libplist '*.plist'
