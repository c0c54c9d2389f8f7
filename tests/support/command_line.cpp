#include "tests/support/command_line.h"

#include <QProcess>
#include <nlohmann/json.hpp>

#include <sstream>

#include "tests/support/harness.h"

namespace taxo::test {

Json Outcome::json() const {
    return Json::parse(out);
}

std::vector<Json> Outcome::lines() const {
    std::vector<Json> values;
    std::istringstream in(out);
    for (std::string line; std::getline(in, line);) values.push_back(Json::parse(line));
    return values;
}

Outcome runCli(const std::vector<std::string>& arguments, const std::string& input) {
    return runCliUnder({}, arguments, input);
}

Outcome runCliUnder(std::vector<std::string> launcher, const std::vector<std::string>& arguments,
                    const std::string& input) {
    launcher.push_back(programFolder() / "taxoscope-cli");
    launcher.insert(launcher.end(), arguments.begin(), arguments.end());
    QStringList words;
    for (const std::string& word : launcher) words << QString::fromStdString(word);
    QProcess process;
    process.start(words.front(), words.mid(1));
    process.write(input.data(), std::ssize(input));
    process.closeWriteChannel();
    const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

}  // namespace taxo::test
