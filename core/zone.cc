/* Time zones, on cctz. */
#include <cctz/time_zone.h>

#include <map>
#include <mutex>
#include <string>
#include <sys/stat.h>

extern "C" {
#include "core/calendar.h"
}

struct Zone {
    cctz::time_zone rules;
    bool is_utc;
};

namespace {

using Instant = cctz::time_point<cctz::seconds>;
constexpr cctz::civil_second epoch(1970, 1, 1, 0, 0, 0);

/* cctz opens any path that it is given, and remembers every name that fails. So it sees only names of the
 * zone database's own form that are there. */
bool names_a_zone(const std::string &name) {
    if (name.empty() || name[0] < 'A' || name[0] > 'Z') return false;
    if (name.rfind("Fixed/UTC", 0) == 0) return name.size() == sizeof "Fixed/UTC+00:00:00" - 1;
    const char *allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/_+-";
    if (name.find_first_not_of(allowed) != std::string::npos || name.find("//") != std::string::npos)
        return false;
    struct stat file;
    return stat(("/usr/share/zoneinfo/" + name).c_str(), &file) == 0 && S_ISREG(file.st_mode);
}

bool is_always_utc(const cctz::time_zone &rules) {
    cctz::time_zone::civil_transition transition;
    return rules.lookup(Instant()).offset == 0 && !rules.next_transition(Instant::min(), &transition);
}

} // namespace

const Zone *zone_find(const char *name) {
    static const Zone utc{cctz::utc_time_zone(), true};
    static std::mutex lock;
    static auto &zones = *new std::map<std::string, Zone>; /* never destroyed: threads may outlive main */
    std::string key(name);
    if (key == "UTC") return &utc;
    std::lock_guard<std::mutex> guard(lock);
    auto known = zones.find(key);
    if (known != zones.end()) return &known->second;
    cctz::time_zone rules;
    if (!names_a_zone(key) || !cctz::load_time_zone(key, &rules)) return nullptr;
    return &zones.emplace(key, Zone{rules, is_always_utc(rules)}).first->second;
}

bool zone_is_utc(const Zone *zone) {
    return zone->is_utc;
}

int32_t zone_offset(const Zone *zone, int64_t instant) {
    return zone->is_utc ? 0 : zone->rules.lookup(Instant(cctz::seconds(instant))).offset;
}

int64_t zone_instant(const Zone *zone, int64_t wall) {
    if (zone->is_utc) return wall;
    auto found = zone->rules.lookup(epoch + wall);
    return std::min(found.pre, found.post).time_since_epoch().count();
}
