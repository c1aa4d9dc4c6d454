// show: layout IntBox
// show: layout plant::Gauge
// show: layout Gauge

template <class T> struct Box {
    T value;
};

typedef Box<int> IntBox;

namespace plant {
using Gauge = Box<double>;
}

IntBox count;
plant::Gauge pressure;
