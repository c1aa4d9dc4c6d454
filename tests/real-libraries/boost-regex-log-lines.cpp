// link: -lboost_regex
#include <boost/regex.hpp>
#include <iostream>

int main() {
    const std::string log = "10:02 WARN disk\n10:05 INFO start\n11:40 WARN fan\n";
    const boost::regex line(R"((?<hour>\d+):(\d+) WARN (\w+))");
    for (boost::sregex_iterator each(log.begin(), log.end(), line), end; each != end; ++each)
        std::cout << (*each)["hour"] << ' ' << (*each)[3] << '\n';
    std::cout << boost::regex_replace(log, line, "\\U$3\\E at $1h$2");
    try {
        boost::regex broken("(a");
    } catch (const boost::regex_error &error) {
        std::cout << "fault at " << error.position() << '\n';
    }
}
