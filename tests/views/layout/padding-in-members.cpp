// show: layout Outer
// show: layout Wide --cache-lines
// show: layout Wide --cache-lines=32 --format json
struct Inner { char tag; long value; };
struct Outer { Inner a[100]; };
struct Wide { long first[7]; Inner straddles; long last; };
