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
    ZoneTraits traits;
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

ZoneTraits find_traits(const cctz::time_zone &rules) {
    ZoneTraits traits{true, false, 3600, 0};
    cctz::time_zone::civil_transition change;
    for (Instant at{};; at = rules.lookup(change.to).trans) {
        for (int32_t finer : {900, 60, 1})
            if (rules.lookup(at).offset % traits.offset_grain) traits.offset_grain = finer;
        if (!rules.next_transition(at, &change) || change.to.year() > 2100) return traits;
        auto step = static_cast<int32_t>(std::abs(change.to - change.from));
        if (!step) continue;
        traits.step = traits.is_fixed || step == traits.step ? step : 0;
        traits.is_fixed = false;
        traits.midnight_repeats |= cctz::civil_day(change.to - 1) < cctz::civil_day(change.from - 1);
    }
}

} // namespace

const Zone *zone_find(const char *name) {
    static const Zone utc{cctz::utc_time_zone(), true, {true, false, 3600, 0}};
    static std::mutex lock;
    static auto &zones = *new std::map<std::string, Zone>; /* never destroyed: threads may outlive main */
    std::string key(name);
    if (key == "UTC") return &utc;
    std::lock_guard<std::mutex> guard(lock);
    auto known = zones.find(key);
    if (known != zones.end()) return &known->second;
    cctz::time_zone rules;
    if (!names_a_zone(key) || !cctz::load_time_zone(key, &rules)) return nullptr;
    return &zones.emplace(key, Zone{rules, is_always_utc(rules), find_traits(rules)}).first->second;
}

bool zone_is_utc(const Zone *zone) {
    return zone->is_utc;
}

ZoneTraits zone_traits(const Zone *zone) {
    return zone->traits;
}

int32_t zone_offset(const Zone *zone, int64_t instant) {
    return zone->is_utc ? 0 : zone->rules.lookup(Instant(cctz::seconds(instant))).offset;
}

int64_t zone_instant(const Zone *zone, int64_t wall) {
    if (zone->is_utc) return wall;
    auto found = zone->rules.lookup(epoch + wall);
    return std::min(found.pre, found.post).time_since_epoch().count();
}
