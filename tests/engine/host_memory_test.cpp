#include "base/host_memory.hpp"

#include <QDir>

#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

/// The limit, on a system with those files.
std::size_t limit_with(const QByteArray& groups, const QMap<QString, QByteArray>& limits) {
  const Folder root;
  QMap<QString, QByteArray> files{{"proc/self/cgroup", groups}};
  for (const QString& name : limits.keys()) {
    files["sys/fs/cgroup/" + name] = limits[name];
  }
  for (const QString& name : files.keys()) {
    QDir(root.path()).mkpath(QFileInfo(name).path());
    static_cast<void>(root.write(name, files[name]));
  }
  return detail::control_group_bytes(root.path().toStdString());
}

}  // namespace

class HostMemoryTest : public QObject {
  Q_OBJECT

 private slots:
  static void a_group_of_version_2_is_bound_by_those_above_it() {
    QCOMPARE(limit_with("0::/jobs/42/step\n", {{"jobs/memory.max", "9000\n"},
                                               {"jobs/42/memory.max", "5000\n"},
                                               {"jobs/42/step/memory.max", "max\n"},
                                               {"jobs/43/memory.max", "10\n"}}),
             5000U);
  }

  static void version_1_has_a_folder_for_the_controller() {
    QCOMPARE(limit_with("5:cpu,cpuacct:/other\n4:memory:/slurm/job\n",
                        {{"memory/memory.limit_in_bytes", "9223372036854771712\n"},
                         {"memory/slurm/job/memory.limit_in_bytes", "7000\n"}}),
             7000U);
  }

  static void a_container_sees_its_own_group_at_the_root() {
    QCOMPARE(limit_with("4:memory:/docker/abc\n", {{"memory/memory.limit_in_bytes", "3000\n"}}), 3000U);
    QCOMPARE(limit_with("0::/\n", {{"memory.max", "2000\n"}}), 2000U);
    QCOMPARE(limit_with("0::/\n", {}), SIZE_MAX);
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::HostMemoryTest)
#include "host_memory_test.moc"
