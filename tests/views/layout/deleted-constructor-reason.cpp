// show: layout S Named Passing Holder
struct S { const int k = 1; int& r; };

struct Text { Text(); Text& operator=(const Text&); };
struct Plain { int n; };
struct Named { const Text name; const Plain plain; };
struct Passing { int&& value; };
class Mixin { protected: ~Mixin() = default; };
struct Holder { Mixin mixin; };
