// The tags by which iterators say what they can do [std.iterator.tags].
#pragma once

namespace std::__glassc {
template <class Iterator> using category_of = typename iterator_traits<Iterator>::iterator_category;
template <class Tag, class Limit>
using at_most = typename conditional<__is_base_of(Limit, Tag), Limit, Tag>::type;
} // namespace std::__glassc
