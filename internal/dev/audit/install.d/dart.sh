conda dart dart dart-sdk=3.12.1
