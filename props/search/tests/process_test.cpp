#include <carom/props/model/errors.hpp>
#include <carom/props/process/process.hpp>

#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>

namespace carom {
namespace {

constexpr double for_ever = 600;

EngineFailure failure_of(Process& process) {
    try {
        process.receive();
    } catch (const EngineFailure& failure) {
        return failure;
    }
    return {Property::finite, "it didn't fail"};
}

TEST(Process, LongMessagesCrossBothWays) {
    Process echo(for_ever, [](Parent& parent) { parent.send(parent.receive().value() + "!"); });
    const std::string message(3'000'000, 'x');
    echo.send(message);
    EXPECT_TRUE(echo.receive() == message + "!");
    EXPECT_FALSE(echo.receive());
}

TEST(Process, DeathIsACrashWithTheEndOfTheLog) {
    Process child(for_ever, [](Parent& parent) {
        parent.vitals().place = 7;
        for (int i = 0; i < 20000; ++i) std::printf("line %d\n", i);
        std::raise(SIGKILL);
    });
    const EngineFailure failure = failure_of(child);
    EXPECT_EQ(failure.property, Property::crash);
    EXPECT_THAT(failure.log, testing::EndsWith("line 19999\n"));
    EXPECT_EQ(child.vitals().place, 7);
}

TEST(Process, DeathIsSeenWhileAGrandchildLives) {
    Process child(for_ever, [](Parent&) {
        if (fork() == 0) pause();
        _exit(4);
    });
    EXPECT_STREQ(failure_of(child).what(), "The engine exited with status 4.");
}

TEST(Process, SilenceIsAHang) {
    Process child(0.05, [](Parent&) { pause(); });
    EXPECT_EQ(failure_of(child).property, Property::hang);
}

TEST(Process, ErrorsKeepTheirKind) {
    Process child(for_ever, [](Parent&) { throw InputError("no"); });
    EXPECT_THROW(child.receive(), InputError);
}

TEST(Process, GrandchildrenDieWithAKilledOwner) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (fork() == 0) {
        Process child(for_ever, [](Parent& parent) {
            if (fork() != 0) parent.send("started");
            pause();
        });
        child.receive();
        std::raise(SIGKILL);
    }
    // The owner and its reaper, which outlasts the other two. Waiting would not end if either lived.
    int ended = 0;
    while (wait(nullptr) > 0) ++ended;
    EXPECT_EQ(ended, 2);
}

}  // namespace
}  // namespace carom
