//! Qt 5, whose classes need the code that its `moc` writes.

use libtest_mimic::Trial;

use crate::support::{Sandbox, needing_packages};

pub fn trials() -> Vec<Trial> {
    trials![signals_reach_their_slots].into_iter().map(needing_packages).collect()
}

fn signals_reach_their_slots(sandbox: &Sandbox) {
    let header = r#"#include <QObject>
        class Dial : public QObject {
            Q_OBJECT
            Q_PROPERTY(int value MEMBER value NOTIFY turned)
        public:
            int value = 0;
        public slots:
            void turn(int to) { emit turned(value = to); }
        signals:
            void turned(int);
        };"#;
    let program = r#"#include "dial.h"
        #include <QCoreApplication>
        #include <QMap>
        #include <QTextStream>
        #include <QTimer>
        #include <QVariant>
        int main(int count, char **arguments) {
            QCoreApplication application(count, arguments);
            QTextStream out(stdout);
            Dial leader, follower;
            QObject::connect(&leader, SIGNAL(turned(int)), &follower, SLOT(turn(int)), Qt::QueuedConnection);
            QObject::connect(&follower, &Dial::turned, [&](int value) { application.exit(value); });
            QTimer::singleShot(0, [&] { leader.setProperty("value", 7); });
            QMap<QString, int> results{{"status", application.exec()}};
            QObject *object = &follower;
            out << object->metaObject()->className() << ' ' << qobject_cast<Dial *>(object)->value << ' '
                << QString("%1=%2").arg(results.firstKey()).arg(results.first());
        }"#;
    sandbox.write("dial.h", header);
    sandbox.write("main.cpp", program);
    sandbox.shell("/usr/lib/qt5/bin/moc dial.h -o moc.cpp").succeeds();
    for compiler in ["g++", "glassc", "glassc -O2"] {
        let build = format!("{compiler} -fPIC main.cpp moc.cpp $(pkg-config --cflags --libs Qt5Core) -o program");
        sandbox.shell(&build).succeeds();
        sandbox.shell("./program").prints("Dial 7 status=7");
    }
}
