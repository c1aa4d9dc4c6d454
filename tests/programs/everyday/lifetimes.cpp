// When do globals, statics, members and locals begin and end?
#include <stdio.h>
#include <stdlib.h>

struct Noisy {
	const char *name;
	Noisy(const char *n = "default") : name(n) { printf("+%s ", name); }
	~Noisy() { printf("-%s ", name); }
};

Noisy first("first");
namespace config { extern int level; Noisy second = "second"; }
int announce(int n) { printf("announce%d ", n); return n; }
int config::level = announce(3);

class Logger {
	Noisy inside;
	Logger() : inside("logger") {}
	Logger(const Logger &);
public:
	static Logger &instance() { static Logger only; return only; }
	Logger &log(const char *s) { printf("<%s> ", s); return *this; }
};

struct Engine : Noisy { Noisy pistons[2]; Engine() : Noisy("engine") {} };
struct Car : private Noisy {
	Engine engine;
	::Noisy radio;
	static ::Noisy factory;
	using Noisy::name;
	Car() : Noisy("car"), radio("radio") { printf("built "); }
	~Car() { printf("scrapped "); }
};
Noisy Car::factory("factory");

void farewell() { printf("farewell "); }

int leave(int how) {
	Noisy outer("outer");
	for (int i = 0; i < 2; i++) {
		Noisy loop("loop");
		switch (how) {
		case 0: { Noisy in("case"); continue; }
		case 1: break;
		case 2: goto out;
		default: return Noisy("result").name[0];
		}
		break;
	}
	{ Noisy("unnamed"); Noisy after("after"); }
out:
	return 0;
}

int main() {
	puts("main");
	for (int how = 0; how <= config::level; how++) printf("%d\n", leave(how));
	atexit(farewell);
	Logger::instance().log("a").log("b").instance().log("c");
	{ Car car; puts(car.name); }
	Noisy never("never destroyed");
	exit(0);
}
