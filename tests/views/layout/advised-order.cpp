// show: layout
class Ring {
    char cap; long* buf; char head;
public:
    Ring() : cap(3), buf(new long[cap]), head(0) {}
};

// `size` reads `flag`, and `text` runs code, as `log` does.
struct Log { Log(); ~Log(); char level; };
struct Text { Text(); ~Text(); char* letters; };
struct Defaults { char flag = 1; long size = flag; char last = 0; };
struct Effects { Log log; Text text; char last; };

// `total` may read anything before it.
struct HandsOutThis { char first = 1; long total = sum(); char last = 0; long sum() const; };

struct BuiltElsewhere { BuiltElsewhere(); char first; long middle; char last; };

// `second` must see `next` after `counted` has changed it.
struct Shares {
    char first; long counted; char second;
    Shares(char next) : first(next), counted(next++), second(next) {}
};
