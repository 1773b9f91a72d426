-- Less used functions, called on table columns. Generated from model-written templates.

-- dataset: values

-- case: accurateCast-1
SELECT id, accurateCast(k, 'Int8') FROM v ORDER BY id;

-- case: accurateCast-2
-- error
SELECT id, accurateCast(i32, 'UInt8') FROM v ORDER BY id;

-- case: accurateCastOrDefault-1
SELECT id, accurateCastOrDefault(i32, 'UInt8') FROM v ORDER BY id;

-- case: accurateCastOrDefault-2
SELECT id, accurateCastOrDefault(num, 'Int32', toInt32(-1)) FROM v ORDER BY id;

-- case: acos-1
SELECT id, acos(r) FROM v ORDER BY id;

-- case: acos-2
SELECT id, acos(k) FROM v ORDER BY id;

-- case: acos-3
SELECT id, acos(nf) FROM v ORDER BY id;

-- case: acos-uppercase
SELECT id, ACOS(r) FROM v ORDER BY id;

-- case: acosh-1
SELECT id, acosh(p) FROM v ORDER BY id;

-- case: acosh-3
SELECT id, acosh(ni) FROM v ORDER BY id;

-- case: addDate-1
SELECT id, addDate(d, INTERVAL 1 MONTH) FROM v ORDER BY id;

-- case: addDate-2
SELECT id, addDate(dt, INTERVAL 90 MINUTE) FROM v ORDER BY id;

-- case: addDate-uppercase
SELECT id, ADDDATE(d, INTERVAL 1 MONTH) FROM v ORDER BY id;

-- case: addMilliseconds-2
SELECT id, addMilliseconds(ms, 1500) FROM v ORDER BY id;

-- case: addQuarters-2
SELECT id, addQuarters(d, 1) FROM v ORDER BY id;

-- case: addQuarters-3
SELECT id, addQuarters(ms, n) FROM v ORDER BY id;

-- case: alphaTokens-1
SELECT id, alphaTokens(s) FROM v ORDER BY id;

-- case: alphaTokens-2
SELECT id, alphaTokens(q) FROM v ORDER BY id;

-- case: alphaTokens-3
SELECT id, alphaTokens(url) FROM v ORDER BY id;

-- case: any_respect_nulls-1
SELECT g, any_respect_nulls(if(g = 'west', NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: any_respect_nulls-2
SELECT g, any_respect_nulls(ni) FROM a WHERE id IN (1, 4, 5) GROUP BY g ORDER BY g;

-- case: any_respect_nulls-3
SELECT any_respect_nulls(if(g = 'west', NULL, label)) FROM a WHERE id = 0;

-- case: any_value_respect_nulls-2
SELECT g, any_value_respect_nulls(if(g = 'west', NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: anyHeavy-1
SELECT g, anyHeavy(label) FROM a GROUP BY g ORDER BY g;

-- case: anyHeavy-2
SELECT g, anyHeavy(g) FROM a GROUP BY g ORDER BY g;

-- case: anyHeavy-3
SELECT anyHeavy(label) FROM a WHERE id = 0;

-- case: anyLast_respect_nulls-1
SELECT g, anyLast_respect_nulls(if(g = 'west', NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: anyLast_respect_nulls-2
SELECT g, anyLast_respect_nulls(ni) FROM a WHERE id IN (1, 4, 5) GROUP BY g ORDER BY g;

-- case: anyLast_respect_nulls-3
SELECT anyLast_respect_nulls(if(g = 'west', NULL, label)) FROM a WHERE id = 0;

-- case: anyLastRespectNulls-2
SELECT g, anyLastRespectNulls(if(g = 'west', NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: anyRespectNulls-1
SELECT g, anyRespectNulls(if(g = 'west', NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: anyValueRespectNulls-1
SELECT g, anyValueRespectNulls(if(g = 'west', NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: appendTrailingCharIfAbsent-2
SELECT id, appendTrailingCharIfAbsent(url, '/') FROM v ORDER BY id;

-- case: approx_top_count-1
SELECT approx_top_count(3)(s) FROM a;

-- case: approx_top_k-1
SELECT approx_top_k(3)(s) FROM a;

-- case: approx_top_k-uppercase
SELECT APPROX_TOP_K(3)(s) FROM a;

-- case: array_remove-2
SELECT id, array_remove(ai, 1) FROM v ORDER BY id;

-- case: arrayAvg-2
SELECT id, arrayAvg(ai) FROM v ORDER BY id;

-- case: arrayCumSum-1
SELECT id, arrayCumSum(ai) FROM v ORDER BY id;

-- case: arrayCumSum-2
SELECT id, arrayCumSum(af) FROM v ORDER BY id;

-- case: arrayCumSum-3
SELECT id, arrayCumSum(x -> x * 2, aj) FROM v ORDER BY id;

-- case: arrayCumSumNonNegative-2
SELECT id, arrayCumSumNonNegative(ai) FROM v ORDER BY id;

-- case: arrayDifference-1
SELECT id, arrayDifference(ai) FROM v ORDER BY id;

-- case: arrayElementOrNull-2
SELECT id, arrayElementOrNull(ai, 2) FROM v ORDER BY id;

-- case: arrayEnumerateDense-1
SELECT id, arrayEnumerateDense(ai) FROM v ORDER BY id;

-- case: arrayEnumerateDense-2
SELECT id, arrayEnumerateDense(astr) FROM v ORDER BY id;

-- case: arrayEnumerateUniq-1
SELECT id, arrayEnumerateUniq(ai) FROM v ORDER BY id;

-- case: arrayEnumerateUniq-2
SELECT id, arrayEnumerateUniq(astr) FROM v ORDER BY id;

-- case: arrayEnumerateUniq-3
SELECT id, arrayEnumerateUniq(an) FROM v ORDER BY id;

-- case: arrayFill-1
SELECT id, arrayFill(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayFill-2
SELECT id, arrayFill((x, y) -> y % 2, astr, aj) FROM v ORDER BY id;

-- case: arrayFirstOrNull-1
SELECT id, arrayFirstOrNull(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayFirstOrNull-3
SELECT id, arrayFirstOrNull((x, y) -> y > 1, af, aj) FROM v ORDER BY id;

-- case: arrayFold-1
SELECT id, arrayFold((acc, x) -> acc + x, ai, toInt64(0)) FROM v ORDER BY id;

-- case: arrayFold-2
SELECT id, arrayFold((acc, x) -> concat(x, acc), astr, '') FROM v ORDER BY id;

-- case: arrayIntersect-1
SELECT id, arraySort(arrayIntersect(ai, aj)) FROM v ORDER BY id;

-- case: arrayIntersect-2
SELECT id, arraySort(arrayIntersect(astr, ['a', 'x'])) FROM v ORDER BY id;

-- case: arrayLast-1
SELECT id, arrayLast(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayLast-2
SELECT id, arrayLast(x -> x != '', astr) FROM v ORDER BY id;

-- case: arrayLast-3
SELECT id, arrayLast((x, y) -> y > 1, af, aj) FROM v ORDER BY id;

-- case: arrayLastIndex-1
SELECT id, arrayLastIndex(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayLastIndex-2
SELECT id, arrayLastIndex(x -> x != '', astr) FROM v ORDER BY id;

-- case: arrayLastOrNull-1
SELECT id, arrayLastOrNull(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayLastOrNull-3
SELECT id, arrayLastOrNull((x, y) -> y > 1, af, aj) FROM v ORDER BY id;

-- case: arrayPopBack-1
SELECT id, arrayPopBack(ai) FROM v ORDER BY id;

-- case: arrayPopFront-1
SELECT id, arrayPopFront(ai) FROM v ORDER BY id;

-- case: arrayPopFront-2
SELECT id, arrayPopFront(astr) FROM v ORDER BY id;

-- case: arrayPopFront-3
SELECT id, arrayPopFront(an) FROM v ORDER BY id;

-- case: arrayProduct-1
SELECT id, arrayProduct(ai) FROM v ORDER BY id;

-- case: arrayProduct-2
SELECT id, arrayProduct(af) FROM v ORDER BY id;

-- case: arrayPushBack-1
SELECT id, arrayPushBack(ai, k) FROM v ORDER BY id;

-- case: arrayPushBack-2
SELECT id, arrayPushBack(astr, ns) FROM v ORDER BY id;

-- case: arrayPushBack-3
SELECT id, arrayPushBack(aj, -1) FROM v ORDER BY id;

-- case: arrayPushFront-1
SELECT id, arrayPushFront(ai, k) FROM v ORDER BY id;

-- case: arrayPushFront-2
SELECT id, arrayPushFront(astr, ns) FROM v ORDER BY id;

-- case: arrayPushFront-3
SELECT id, arrayPushFront(aj, -1) FROM v ORDER BY id;

-- case: arrayRemove-1
SELECT id, arrayRemove(ai, 1) FROM v ORDER BY id;

-- case: arrayRemove-2
SELECT id, arrayRemove(an, NULL) FROM v ORDER BY id;

-- case: arrayResize-1
SELECT id, arrayResize(ai, 3) FROM v ORDER BY id;

-- case: arrayResize-3
SELECT id, arrayResize(an, n) FROM v ORDER BY id;

-- case: arraySplit-1
SELECT id, arraySplit(x -> x > 2, ai) FROM v ORDER BY id;

-- case: arrayUnion-3
SELECT id, arraySort(arrayUnion(ai, aj)) FROM v ORDER BY id;

-- case: arrayUniq-1
SELECT id, arrayUniq(ai) FROM v ORDER BY id;

-- case: arrayUniq-2
SELECT id, arrayUniq(astr) FROM v ORDER BY id;

-- case: arrayWithConstant-2
SELECT id, arrayWithConstant(n, s2) FROM v ORDER BY id;

-- case: arrayZipUnaligned-3
SELECT id, arrayZipUnaligned(ai, an) FROM v ORDER BY id;

-- case: ascii-1
SELECT id, ascii(s) FROM v ORDER BY id;

-- case: asin-1
SELECT id, asin(r) FROM v ORDER BY id;

-- case: asin-2
SELECT id, asin(k) FROM v ORDER BY id;

-- case: asin-3
SELECT id, asin(nf) FROM v ORDER BY id;

-- case: asin-uppercase
SELECT id, ASIN(r) FROM v ORDER BY id;

-- case: asinh-1
SELECT id, asinh(r) FROM v ORDER BY id;

-- case: asinh-2
SELECT id, asinh(k) FROM v ORDER BY id;

-- case: atan-1
SELECT id, atan(r) FROM v ORDER BY id;

-- case: atan-2
SELECT id, atan(k) FROM v ORDER BY id;

-- case: atan-3
SELECT id, atan(nf) FROM v ORDER BY id;

-- case: atan-uppercase
SELECT id, ATAN(r) FROM v ORDER BY id;

-- case: atan2-1
SELECT id, atan2(f64, p) FROM v ORDER BY id;

-- case: atan2-3
SELECT id, atan2(nf, ni) FROM v ORDER BY id;

-- case: atan2-uppercase
SELECT id, ATAN2(f64, p) FROM v ORDER BY id;

-- case: atanh-1
SELECT id, atanh(r) FROM v ORDER BY id;

-- case: atanh-2
SELECT id, atanh(k) FROM v ORDER BY id;

-- case: atanh-3
SELECT id, atanh(nf) FROM v ORDER BY id;

-- case: bar-1
SELECT id, bar(n, 0, 9, 10) FROM v ORDER BY id;

-- case: bar-2
SELECT id, bar(u8, 0, 255) FROM v ORDER BY id;

-- case: base64Decode-1
SELECT id, base64Decode(base64Encode(s)) FROM v ORDER BY id;

-- case: base64Decode-2
SELECT id, base64Decode(base64Encode(u)) FROM v ORDER BY id;

-- case: base64Encode-1
SELECT id, base64Encode(s) FROM v ORDER BY id;

-- case: base64Encode-3
SELECT id, base64Encode(js) FROM v ORDER BY id;

-- case: basename-5
SELECT id, basename(url) FROM v ORDER BY id;

-- case: bin-1
SELECT id, bin(u8) FROM v ORDER BY id;

-- case: bin-uppercase
SELECT id, BIN(u8) FROM v ORDER BY id;

-- case: BIT_AND-2
SELECT g, BIT_AND(lat) FROM a GROUP BY g ORDER BY g;

-- case: BIT_OR-1
SELECT g, BIT_OR(lat) FROM a GROUP BY g ORDER BY g;

-- case: BIT_XOR-2
SELECT g, BIT_XOR(lat) FROM a GROUP BY g ORDER BY g;

-- case: bitCount-1
SELECT id, bitCount(u8) FROM v ORDER BY id;

-- case: bitCount-2
SELECT id, bitCount(i32) FROM v ORDER BY id;

-- case: bitmaskToArray-1
SELECT id, bitmaskToArray(u8) FROM v ORDER BY id;

-- case: bitmaskToArray-2
SELECT id, bitmaskToArray(u16) FROM v ORDER BY id;

-- case: bitNot-2
SELECT id, bitNot(u8) FROM v ORDER BY id;

-- case: bitNot-3
SELECT id, bitNot(u64) FROM v ORDER BY id;

-- case: bitTest-1
SELECT id, bitTest(u32, n) FROM v ORDER BY id;

-- case: bitTest-2
SELECT id, bitTest(i8, 7) FROM v ORDER BY id;

-- case: bitXor-1
SELECT id, bitXor(u32, 255) FROM v ORDER BY id;

-- case: bitXor-2
SELECT id, bitXor(i32, k) FROM v ORDER BY id;

-- case: bitXor-3
SELECT id, bitXor(u64, u32) FROM v ORDER BY id;

-- case: cbrt-4
SELECT id, cbrt(r) FROM v ORDER BY id;

-- case: char-1
SELECT id, char(65 + n) FROM v ORDER BY id;

-- case: char-2
SELECT id, char(72, 105, 48 + n) FROM v ORDER BY id;

-- case: char-uppercase
SELECT id, CHAR(65 + n) FROM v ORDER BY id;

-- case: clamp-2
SELECT id, clamp(i32, 0, 100) FROM v ORDER BY id;

-- case: concatAssumeInjective-3
SELECT id, concatAssumeInjective(s, s2) FROM v ORDER BY id;

-- case: cos-1
SELECT id, cos(r) FROM v ORDER BY id;

-- case: cos-uppercase
SELECT id, COS(r) FROM v ORDER BY id;

-- case: cosh-1
SELECT id, cosh(r) FROM v ORDER BY id;

-- case: cosh-3
SELECT id, cosh(nf) FROM v ORDER BY id;

-- case: cosineDistance-1
SELECT id, cosineDistance(af, ai) FROM v WHERE length(ai) > 2 AND id % 12 != 1 ORDER BY id;

-- case: cosineDistance-2
SELECT id, cosineDistance([p, r], [r, 1.0]) FROM v ORDER BY id;

-- case: countEqual-2
SELECT id, countEqual(ai, 3) FROM v ORDER BY id;

-- case: countEqual-3
SELECT id, countEqual(an, NULL) FROM v ORDER BY id;

-- case: countMatches-1
SELECT id, countMatches(s, '[a-e]') FROM v ORDER BY id;

-- case: countMatches-2
SELECT id, countMatches(url, '\\d+') FROM v ORDER BY id;

-- case: countSubstrings-1
SELECT id, countSubstrings(s, 'l') FROM v ORDER BY id;

-- case: countSubstrings-2
SELECT id, countSubstrings(s, 'aa') FROM v ORDER BY id;

-- case: countSubstrings-3
SELECT id, countSubstrings(ns, 'H') FROM v ORDER BY id;

-- case: countSubstrings-uppercase
SELECT id, COUNTSUBSTRINGS(s, 'l') FROM v ORDER BY id;

-- case: countSubstringsCaseInsensitive-1
SELECT id, countSubstringsCaseInsensitive(s, 'l') FROM v ORDER BY id;

-- case: countSubstringsCaseInsensitive-3
SELECT id, countSubstringsCaseInsensitive(ns, 'H') FROM v ORDER BY id;

-- case: COVAR_POP-1
SELECT g, COVAR_POP(x, y) FROM a GROUP BY g ORDER BY g;

-- case: COVAR_SAMP-1
SELECT g, COVAR_SAMP(x, y) FROM a GROUP BY g ORDER BY g;

-- case: covarPop-1
SELECT g, covarPop(x, y) FROM a GROUP BY g ORDER BY g;

-- case: covarPop-3
SELECT g, covarPop(ni, x) FROM a GROUP BY g ORDER BY g;

-- case: covarPop-4
SELECT covarPop(x, y) FROM a;

-- case: covarPop-5
SELECT covarPop(x, y) FROM a WHERE id = 0;

-- case: covarSamp-1
SELECT g, covarSamp(x, y) FROM a GROUP BY g ORDER BY g;

-- case: covarSamp-2
SELECT g, covarSamp(i, lat) FROM a GROUP BY g ORDER BY g;

-- case: covarSamp-4
SELECT covarSamp(x, y) FROM a;

-- case: covarSamp-5
SELECT covarSamp(x, y) FROM a WHERE id = 0;

-- case: CRC32-3
SELECT id, CRC32(s) FROM v ORDER BY id;

-- case: cume_dist-2
SELECT id, cume_dist() OVER (PARTITION BY g ORDER BY w) FROM a ORDER BY id;

-- case: current_user-1
SELECT id, notEmpty(current_user()) FROM v ORDER BY id;

-- case: currentUser-2
SELECT id, notEmpty(currentUser()) FROM v ORDER BY id;

-- case: cutFragment-2
SELECT id, cutFragment(url) FROM v ORDER BY id;

-- case: cutQueryStringAndFragment-1
SELECT id, cutQueryStringAndFragment(url) FROM v ORDER BY id;

-- case: cutQueryStringAndFragment-2
SELECT id, cutQueryStringAndFragment(concat(if(b, 'http://www.', 'https://'), 'site', n, '.', lower(fs), ':', u16, '/', istr, '?k', n, '=', lc, '#', fs)) FROM v ORDER BY id;

-- case: cutQueryStringAndFragment-3
SELECT id, cutQueryStringAndFragment(if(b, url, NULL)) FROM v ORDER BY id;

-- case: cutQueryStringAndFragment-4
SELECT id, cutQueryStringAndFragment(s) FROM v ORDER BY id;

-- case: cutToFirstSignificantSubdomain-2
SELECT id, cutToFirstSignificantSubdomain(url) FROM v ORDER BY id;

-- case: cutURLParameter-1
SELECT id, cutURLParameter(url, 'a') FROM v ORDER BY id;

-- case: cutURLParameter-2
SELECT id, cutURLParameter(url, ['utm_source', 'b']) FROM v ORDER BY id;

-- case: cutWWW-1
SELECT id, cutWWW(url) FROM v ORDER BY id;

-- case: cutWWW-2
SELECT id, cutWWW(concat(if(b, 'http://www.', 'https://'), 'site', n, '.', lower(fs), ':', u16, '/', istr, '?k', n, '=', lc, '#', fs)) FROM v ORDER BY id;

-- case: cutWWW-3
SELECT id, cutWWW(if(b, url, NULL)) FROM v ORDER BY id;

-- case: cutWWW-4
SELECT id, cutWWW(s) FROM v ORDER BY id;

-- case: dateName-1
SELECT id, dateName('year', d), dateName('month', d), dateName('weekday', d) FROM v ORDER BY id;

-- case: dateName-2
SELECT id, dateName('quarter', dt), dateName('week', dt), dateName('dayofyear', dt), dateName('hour', dtz) FROM v ORDER BY id;

-- case: dateName-uppercase
SELECT id, DATENAME('year', d), DATENAME('month', d), DATENAME('weekday', d) FROM v ORDER BY id;

-- case: decodeURLFormComponent-2
SELECT id, decodeURLFormComponent(url) FROM v ORDER BY id;

-- case: degrees-1
SELECT id, degrees(r) FROM v ORDER BY id;

-- case: degrees-3
SELECT id, degrees(nf) FROM v ORDER BY id;

-- case: deltaSum-1
SELECT deltaSum(i) FROM (SELECT * FROM a ORDER BY id);

-- case: distanceCosine-1
SELECT id, distanceCosine(af, ai) FROM v WHERE length(ai) > 2 AND id % 12 != 1 ORDER BY id;

-- case: distanceL1-1
SELECT id, distanceL1(af, ai) FROM v ORDER BY id;

-- case: distanceL2-2
SELECT id, distanceL2(af, ai) FROM v ORDER BY id;

-- case: divideOrNull-1
SELECT id, divideOrNull(i32, n) FROM v ORDER BY id;

-- case: divideOrNull-2
SELECT id, divideOrNull(ni, n) FROM v ORDER BY id;

-- case: dotProduct-2
SELECT id, dotProduct(af, ai) FROM v ORDER BY id;

-- case: e-1
SELECT id, e() * p FROM v ORDER BY id;

-- case: editDistance-3
SELECT id, editDistance(s, s2) FROM v ORDER BY id;

-- case: emptyArrayFloat64-1
SELECT id, if(b, aj, emptyArrayFloat64()) FROM v ORDER BY id;

-- case: emptyArrayFloat64-2
SELECT id, emptyArrayFloat64() FROM v ORDER BY id;

-- case: emptyArrayInt32-1
SELECT id, if(b, aj, emptyArrayInt32()) FROM v ORDER BY id;

-- case: emptyArrayInt32-2
SELECT id, emptyArrayInt32() FROM v ORDER BY id;

-- case: emptyArrayInt64-2
SELECT id, if(b, aj, emptyArrayInt64()) FROM v ORDER BY id;

-- case: emptyArrayString-1
SELECT id, if(b, astr, emptyArrayString()) FROM v ORDER BY id;

-- case: emptyArrayString-2
SELECT id, emptyArrayString() FROM v ORDER BY id;

-- case: emptyArrayToSingle-3
SELECT id, emptyArrayToSingle(ai) FROM v ORDER BY id;

-- case: emptyArrayUInt32-1
SELECT id, if(b, aj, emptyArrayUInt32()) FROM v ORDER BY id;

-- case: emptyArrayUInt64-2
SELECT id, if(b, aj, emptyArrayUInt64()) FROM v ORDER BY id;

-- case: emptyArrayUInt8-2
SELECT id, if(b, aj, emptyArrayUInt8()) FROM v ORDER BY id;

-- case: encodeURLComponent-1
SELECT id, encodeURLComponent(q) FROM v ORDER BY id;

-- case: encodeURLFormComponent-1
SELECT id, encodeURLFormComponent(q) FROM v ORDER BY id;

-- case: encodeURLFormComponent-2
SELECT id, encodeURLFormComponent(u) FROM v ORDER BY id;

-- case: endsWithUTF8-1
SELECT id, endsWithUTF8(u, 'Café') FROM v ORDER BY id;

-- case: entropy-2
SELECT g, entropy(s) FROM a GROUP BY g ORDER BY g;

-- case: entropy-3
SELECT entropy(s) FROM a WHERE id = 0;

-- case: exp10-2
SELECT id, exp10(r) FROM v ORDER BY id;

-- case: exp10-3
SELECT id, exp10(nf) FROM v ORDER BY id;

-- case: exp2-5
SELECT id, exp2(r) FROM v ORDER BY id;

-- case: extractAllGroups-1
SELECT id, extractAllGroups(csv, '(\\w+)=(\\w+)') FROM v ORDER BY id;

-- case: extractAllGroupsHorizontal-3
SELECT id, extractAllGroupsHorizontal(csv, '(\\w+)=(\\w+)') FROM v ORDER BY id;

-- case: extractAllGroupsVertical-1
SELECT id, extractAllGroupsVertical(csv, '(\\w+)=(\\w+)') FROM v ORDER BY id;

-- case: extractGroups-2
SELECT id, extractGroups(csv, '(\\w+)=(\\w+)') FROM v ORDER BY id;

-- case: extractKeyValuePairs-1
SELECT id, extractKeyValuePairs(csv, '=') FROM v ORDER BY id;

-- case: extractURLParameterNames-1
SELECT id, extractURLParameterNames(url) FROM v ORDER BY id;

-- case: extractURLParameterNames-2
SELECT id, extractURLParameterNames(concat(if(b, 'http://www.', 'https://'), 'site', n, '.', lower(fs), ':', u16, '/', istr, '?k', n, '=', lc, '#', fs)) FROM v ORDER BY id;

-- case: extractURLParameters-2
SELECT id, extractURLParameters(url) FROM v ORDER BY id;

-- case: factorial-2
SELECT id, factorial(n) FROM v ORDER BY id;

-- case: factorial-uppercase
SELECT id, FACTORIAL(n) FROM v ORDER BY id;

-- case: first_value_respect_nulls-3
SELECT g, first_value_respect_nulls(if(g = 'west', NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: firstLine-1
SELECT id, firstLine(q) FROM v ORDER BY id;

-- case: firstLine-2
SELECT id, firstLine(ns) FROM v ORDER BY id;

-- case: firstNonDefault-2
SELECT id, firstNonDefault(s, lc, 'none') FROM v ORDER BY id;

-- case: firstNonDefault-uppercase
SELECT id, FIRSTNONDEFAULT(s, lc, 'none') FROM v ORDER BY id;

-- case: firstSignificantSubdomain-1
SELECT id, firstSignificantSubdomain(url) FROM v ORDER BY id;

-- case: firstSignificantSubdomain-2
SELECT id, firstSignificantSubdomain(concat(if(b, 'http://www.', 'https://'), 'site', n, '.', lower(fs), ':', u16, '/', istr, '?k', n, '=', lc, '#', fs)) FROM v ORDER BY id;

-- case: firstValueRespectNulls-1
SELECT g, firstValueRespectNulls(if(g = 'west', NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: formatDateTimeInJodaSyntax-2
SELECT id, formatDateTimeInJodaSyntax(dt, 'yyyy-MM-dd HH:mm:ss') FROM v ORDER BY id;

-- case: formatReadableDecimalSize-1
SELECT id, formatReadableDecimalSize(u64) FROM v ORDER BY id;

-- case: formatReadableDecimalSize-2
SELECT id, formatReadableDecimalSize(i32) FROM v ORDER BY id;

-- case: formatReadableDecimalSize-3
SELECT id, formatReadableDecimalSize(f64) FROM v ORDER BY id;

-- case: formatReadableTimeDelta-1
SELECT id, formatReadableTimeDelta(u32) FROM v ORDER BY id;

-- case: formatReadableTimeDelta-2
SELECT id, formatReadableTimeDelta(u32, 'hours') FROM v ORDER BY id;

-- case: fragment-1
SELECT id, fragment(url) FROM v ORDER BY id;

-- case: fragment-3
SELECT id, fragment(if(b, url, NULL)) FROM v ORDER BY id;

-- case: fragment-4
SELECT id, fragment(s) FROM v ORDER BY id;

-- case: FROM_BASE64-1
SELECT id, FROM_BASE64(base64Encode(s)) FROM v ORDER BY id;

-- case: from_utc_timestamp-1
SELECT id, from_utc_timestamp(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: fromUnixTimestamp64Second-1
SELECT id, fromUnixTimestamp64Second(toInt64(ts)) FROM v ORDER BY id;

-- case: fromUnixTimestamp64Second-2
SELECT id, fromUnixTimestamp64Second(toInt64(ts), 'Asia/Tokyo') FROM v ORDER BY id;

-- case: fromUTCTimestamp-2
SELECT id, fromUTCTimestamp(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: gcd-3
SELECT id, gcd(u16 + 1, 12) FROM v ORDER BY id;

-- case: getSetting-1
SELECT id, getSetting('join_use_nulls') FROM v ORDER BY id;

-- case: group_concat-3
SELECT g, length(group_concat(s)) FROM a GROUP BY g ORDER BY g;

-- case: groupArrayIntersect-1
SELECT g, arraySort(groupArrayIntersect(keys)) FROM a WHERE id % 12 = 3 GROUP BY g ORDER BY g;

-- case: groupArrayIntersect-2
SELECT g, arraySort(groupArrayIntersect([h, 7, w])) FROM a WHERE id < 12 GROUP BY g ORDER BY g;

-- case: groupArrayIntersect-3
SELECT arraySort(groupArrayIntersect(keys)) FROM a WHERE id = 0;

-- case: groupArrayLast-1
SELECT g, length(groupArrayLast(3)(i)) FROM a GROUP BY g ORDER BY g;

-- case: groupArrayLast-3
SELECT length(groupArrayLast(3)(i)) FROM a WHERE id = 0;

-- case: groupArrayMovingAvg-2
SELECT groupArrayMovingAvg(3)(i) FROM (SELECT * FROM a ORDER BY id LIMIT 20);

-- case: groupArrayMovingSum-1
SELECT groupArrayMovingSum(3)(i) FROM (SELECT * FROM a ORDER BY id LIMIT 20);

-- case: groupArrayMovingSum-2
SELECT groupArrayMovingSum(3)(i) FROM (SELECT * FROM a WHERE id = 0 ORDER BY id LIMIT 20);

-- case: groupArraySorted-1
SELECT g, groupArraySorted(3)(uq) FROM a GROUP BY g ORDER BY g;

-- case: groupArraySorted-2
SELECT g, groupArraySorted(2)(s) FROM a GROUP BY g ORDER BY g;

-- case: groupArraySorted-3
SELECT groupArraySorted(3)(uq) FROM a WHERE id = 0;

-- case: groupBitAnd-1
SELECT g, groupBitAnd(lat) FROM a GROUP BY g ORDER BY g;

-- case: groupBitAnd-2
SELECT g, groupBitAnd(big) FROM a GROUP BY g ORDER BY g;

-- case: groupBitAnd-3
SELECT g, groupBitAnd(ni) FROM a GROUP BY g ORDER BY g;

-- case: groupBitAnd-4
SELECT groupBitAnd(lat) FROM a WHERE id = 0;

-- case: groupBitmap-1
SELECT g, groupBitmap(usr) FROM a GROUP BY g ORDER BY g;

-- case: groupBitmap-2
SELECT groupBitmap(usr) FROM a WHERE id = 0;

-- case: groupBitOr-1
SELECT g, groupBitOr(lat) FROM a GROUP BY g ORDER BY g;

-- case: groupBitOr-2
SELECT g, groupBitOr(big) FROM a GROUP BY g ORDER BY g;

-- case: groupBitOr-3
SELECT g, groupBitOr(ni) FROM a GROUP BY g ORDER BY g;

-- case: groupBitXor-1
SELECT g, groupBitXor(lat) FROM a GROUP BY g ORDER BY g;

-- case: groupBitXor-2
SELECT g, groupBitXor(big) FROM a GROUP BY g ORDER BY g;

-- case: groupBitXor-3
SELECT g, groupBitXor(ni) FROM a GROUP BY g ORDER BY g;

-- case: groupConcat-1
SELECT g, length(groupConcat(s)) FROM a GROUP BY g ORDER BY g;

-- case: groupConcat-2
SELECT g, groupConcat(', ')(label) FROM a WHERE id < 20 GROUP BY g ORDER BY g;

-- case: groupConcat-3
SELECT groupConcat('-')(s) FROM (SELECT * FROM a ORDER BY uq LIMIT 9);

-- case: groupConcat-4
SELECT length(groupConcat(s)) FROM a WHERE id = 0;

-- case: hasAllToken-2
SELECT id, hasAllToken(s, ['foo', 'bar']) FROM v ORDER BY id;

-- case: hasAllTokens-1
SELECT id, hasAllTokens(s, ['foo', 'bar']) FROM v ORDER BY id;

-- case: hasAllTokens-2
SELECT id, hasAllTokens(s, 'quick fox') FROM v ORDER BY id;

-- case: hasAnyToken-1
SELECT id, hasAnyToken(s, ['foo', 'bar']) FROM v ORDER BY id;

-- case: hasAnyTokens-1
SELECT id, hasAnyTokens(s, ['foo', 'bar']) FROM v ORDER BY id;

-- case: hasSubstr-1
SELECT id, hasSubstr(ai, [1, 2]) FROM v ORDER BY id;

-- case: hasSubstr-2
SELECT id, hasSubstr(astr, ['a', 'b']) FROM v ORDER BY id;

-- case: hasSubstr-3
SELECT id, hasSubstr(ai, aj) FROM v ORDER BY id;

-- case: hasTokenCaseInsensitive-2
SELECT id, hasTokenCaseInsensitive(s, 'foo') FROM v ORDER BY id;

-- case: hasTokenCaseInsensitive-uppercase
SELECT id, HASTOKENCASEINSENSITIVE(s, 'foo') FROM v ORDER BY id;

-- case: hostName-1
SELECT id, notEmpty(hostName()) FROM v ORDER BY id;

-- case: hostName-2
SELECT id, toTypeName(hostName()) FROM v ORDER BY id;

-- case: hostname-1
SELECT id, notEmpty(hostname()) FROM v ORDER BY id;

-- case: hypot-1
SELECT id, hypot(f64, p) FROM v ORDER BY id;

-- case: hypot-2
SELECT id, hypot(i32, k) FROM v ORDER BY id;

-- case: hypot-3
SELECT id, hypot(nf, ni) FROM v ORDER BY id;

-- case: identity-1
SELECT id, identity(s) FROM v ORDER BY id;

-- case: identity-2
SELECT id, n + identity(1) FROM v ORDER BY id;

-- case: ignore-1
SELECT id, ignore(s) FROM v ORDER BY id;

-- case: ignore-2
SELECT id, ignore(ni, ai) FROM v ORDER BY id;

-- case: indexHint-2
SELECT id, indexHint(n > 2) FROM v ORDER BY id;

-- case: INET6_ATON-1
SELECT id, hex(INET6_ATON(ipstr)) FROM v WHERE isIPv6String(ipstr) ORDER BY id;

-- case: INET6_NTOA-2
SELECT id, INET6_NTOA(toIPv6(ip)) FROM v ORDER BY id;

-- case: INET_ATON-4
SELECT id, INET_ATON(toString(ip)) FROM v ORDER BY id;

-- case: initcap-2
SELECT id, initcap(s) FROM v ORDER BY id;

-- case: intDivOrNull-6
SELECT id, intDivOrNull(i32, n) FROM v ORDER BY id;

-- case: intExp2-2
SELECT id, intExp2(n) FROM v ORDER BY id;

-- case: intHash32-1
SELECT id, intHash32(u32) FROM v ORDER BY id;

-- case: intHash32-2
SELECT id, intHash32(u64) FROM v ORDER BY id;

-- case: IPv4CIDRToRange-3
SELECT id, IPv4CIDRToRange(ip, 24) FROM v ORDER BY id;

-- case: IPv4StringToNum-1
SELECT id, IPv4StringToNum(toString(ip)) FROM v ORDER BY id;

-- case: IPv4StringToNum-2
SELECT id, IPv4StringToNum(ipstr) FROM v WHERE isIPv4String(ipstr) ORDER BY id;

-- case: IPv4StringToNumOrDefault-2
SELECT id, IPv4StringToNumOrDefault(ipstr) FROM v ORDER BY id;

-- case: IPv4StringToNumOrNull-1
SELECT id, IPv4StringToNumOrNull(ipstr) FROM v ORDER BY id;

-- case: IPv4StringToNumOrNull-2
SELECT id, IPv4StringToNumOrNull(if(b, ipstr, ns)) FROM v ORDER BY id;

-- case: IPv6NumToString-1
SELECT id, IPv6NumToString(toIPv6(ip)) FROM v ORDER BY id;

-- case: IPv6NumToString-2
SELECT id, IPv6NumToString(IPv6StringToNum(ipstr)) FROM v WHERE isIPv6String(ipstr) ORDER BY id;

-- case: IPv6StringToNum-2
SELECT id, hex(IPv6StringToNum(ipstr)) FROM v WHERE isIPv6String(ipstr) ORDER BY id;

-- case: isASCII-1
SELECT id, isASCII(u) FROM v ORDER BY id;

-- case: isDistinctFrom-1
SELECT id, isDistinctFrom(ni, k) FROM v ORDER BY id;

-- case: isDistinctFrom-2
SELECT id, isDistinctFrom(ns, NULL) FROM v ORDER BY id;

-- case: isDistinctFrom-3
SELECT id, ni IS DISTINCT FROM 42 FROM v ORDER BY id;

-- case: isIPAddressInRange-1
SELECT id, isIPAddressInRange(toString(ip), '192.168.0.0/16') FROM v ORDER BY id;

-- case: isIPv4String-1
SELECT id, isIPv4String(ipstr) FROM v ORDER BY id;

-- case: isIPv4String-2
SELECT id, isIPv4String(if(b, ipstr, ns)) FROM v ORDER BY id;

-- case: isIPv6String-1
SELECT id, isIPv6String(ipstr) FROM v ORDER BY id;

-- case: isNotDistinctFrom-2
SELECT id, isNotDistinctFrom(ni, k) FROM v ORDER BY id;

-- case: isNullable-1
SELECT id, isNullable(ni) FROM v ORDER BY id;

-- case: isNullable-2
SELECT id, isNullable(s) FROM v ORDER BY id;

-- case: isValidASCII-1
SELECT id, isValidASCII(u) FROM v ORDER BY id;

-- case: isValidASCII-2
SELECT id, isValidASCII(ns) FROM v ORDER BY id;

-- case: isValidUTF8-2
SELECT id, isValidUTF8(u) FROM v ORDER BY id;

-- case: isZeroOrNull-1
SELECT id, isZeroOrNull(ni) FROM v ORDER BY id;

-- case: isZeroOrNull-2
SELECT id, isZeroOrNull(nf) FROM v ORDER BY id;

-- case: JSON_ARRAY_LENGTH-1
SELECT id, JSON_ARRAY_LENGTH(js) FROM v ORDER BY id;

-- case: JSON_EXISTS-2
SELECT id, JSON_EXISTS(js, '$.b') FROM v ORDER BY id;

-- case: JSON_EXISTS-3
SELECT id, JSON_EXISTS(js, '$.arr[0]') FROM v ORDER BY id;

-- case: JSON_QUERY-2
SELECT id, JSON_QUERY(js, '$.b') FROM v ORDER BY id;

-- case: JSON_QUERY-3
SELECT id, JSON_QUERY(js, '$.arr[0]') FROM v ORDER BY id;

-- case: JSON_QUERY-4
SELECT id, JSON_QUERY(js, '$.arr[*]') FROM v ORDER BY id;

-- case: JSONArrayLength-1
SELECT id, JSONArrayLength(js) FROM v ORDER BY id;

-- case: JSONArrayLength-2
SELECT id, JSONArrayLength(JSONExtractRaw(js, 'arr')) FROM v ORDER BY id;

-- case: JSONExtractKeysAndValuesRaw-1
SELECT id, JSONExtractKeysAndValuesRaw(js) FROM v ORDER BY id;

-- case: JSONExtractKeysAndValuesRaw-2
SELECT id, JSONExtractKeysAndValuesRaw(js, 'o') FROM v ORDER BY id;

-- case: JSONType-1
SELECT id, JSONType(js) FROM v ORDER BY id;

-- case: JSONType-2
SELECT id, JSONType(js, 'o') FROM v ORDER BY id;

-- case: JSONType-4
SELECT id, JSONType(js, 'a'), JSONType(js, 'o', 'x') FROM v ORDER BY id;

-- case: kurtPop-1
SELECT g, kurtPop(x) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;

-- case: kurtPop-2
SELECT kurtPop(ni) FROM a;

-- case: kurtPop-3
SELECT kurtPop(x) FROM a WHERE id = 0;

-- case: kurtSamp-2
SELECT g, kurtSamp(x) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;

-- case: L1Distance-1
SELECT id, L1Distance(af, ai) FROM v ORDER BY id;

-- case: L1Distance-2
SELECT id, L1Distance(af, arrayReverse(af)) FROM v ORDER BY id;

-- case: L2Distance-1
SELECT id, L2Distance(af, ai) FROM v ORDER BY id;

-- case: L2Norm-1
SELECT id, L2Norm(af) FROM v ORDER BY id;

-- case: L2Norm-2
SELECT id, L2Norm(pt) FROM v ORDER BY id;

-- case: last_value_respect_nulls-1
SELECT g, last_value_respect_nulls(if(g = 'west', NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: lastValueRespectNulls-1
SELECT g, lastValueRespectNulls(if(g = 'west', NULL, label)) FROM a GROUP BY g ORDER BY g;

-- case: lcm-2
SELECT id, lcm(u16 + 1, 12) FROM v ORDER BY id;

-- case: leftPadUTF8-1
SELECT id, leftPadUTF8(u, 8) FROM v ORDER BY id;

-- case: leftUTF8-2
SELECT id, leftUTF8(u, 3) FROM v ORDER BY id;

-- case: leftUTF8-3
SELECT id, leftUTF8(ns, n) FROM v ORDER BY id;

-- case: levenshteinDistance-1
SELECT id, levenshteinDistance(s, s2) FROM v ORDER BY id;

-- case: locate-2
SELECT id, locate('o', s) FROM v ORDER BY id;

-- case: locate-uppercase
SELECT id, LOCATE('o', s) FROM v ORDER BY id;

-- case: log1p-1
SELECT id, log1p(p) FROM v ORDER BY id;

-- case: makeDate-1
SELECT id, makeDate(2024, n + 1, id) FROM v ORDER BY id;

-- case: makeDateTime-1
SELECT id, makeDateTime(2024, n + 1, id, n, id, 30) FROM v ORDER BY id;

-- case: makeDateTime-2
SELECT id, makeDateTime(2024, 7, id, 12, 0, 0, 'Europe/Berlin') FROM v ORDER BY id;

-- case: mapAdd-1
SELECT id, mapAdd(mi, map('a', u32)) FROM v ORDER BY id;

-- case: mapAdd-2
SELECT id, mapAdd(map(1, k), map(1, i32, 2, k)) FROM v ORDER BY id;

-- case: mapAll-2
SELECT id, mapAll((key, val) -> val > 1, mi) FROM v ORDER BY id;

-- case: mapApply-1
SELECT id, mapApply((key, val) -> (key, val * 2), mi) FROM v ORDER BY id;

-- case: mapApply-2
SELECT id, mapApply((key, val) -> (upper(key), length(val)), m) FROM v ORDER BY id;

-- case: mapContainsKeyLike-1
SELECT id, mapContainsKeyLike(m, 'http.%') FROM v ORDER BY id;

-- case: mapContainsKeyLike-2
SELECT id, mapContainsKeyLike(mi, '_') FROM v ORDER BY id;

-- case: mapContainsValue-3
SELECT id, mapContainsValue(m, 'prod') FROM v ORDER BY id;

-- case: mapExists-1
SELECT id, mapExists((key, val) -> val > 1, mi) FROM v ORDER BY id;

-- case: mapExists-2
SELECT id, mapExists((key, val) -> key != 'env', m) FROM v ORDER BY id;

-- case: mapExtractKeyLike-1
SELECT id, mapExtractKeyLike(m, 'http.%') FROM v ORDER BY id;

-- case: mapExtractKeyLike-2
SELECT id, mapExtractKeyLike(mi, '_') FROM v ORDER BY id;

-- case: mapFromString-2
SELECT id, mapFromString(csv, '=') FROM v ORDER BY id;

-- case: mapSort-1
SELECT id, mapSort(m) FROM v ORDER BY id;

-- case: mapSubtract-1
SELECT id, mapSubtract(mi, map('a', u32)) FROM v ORDER BY id;

-- case: mapSubtract-2
SELECT id, mapSubtract(map(1, k), map(1, i32, 2, k)) FROM v ORDER BY id;

-- case: mapUpdate-2
SELECT id, mapSort(mapUpdate(m, map('env', s2))) FROM v ORDER BY id;

-- case: materialize-1
SELECT id, materialize(s) FROM v ORDER BY id;

-- case: max2-1
SELECT id, max2(f64, p) FROM v ORDER BY id;

-- case: max2-3
SELECT id, max2(ni, 2) FROM v ORDER BY id;

-- case: max2-uppercase
SELECT id, MAX2(f64, p) FROM v ORDER BY id;

-- case: maxMappedArrays-2
SELECT g, maxMappedArrays(keys, vals) FROM a GROUP BY g ORDER BY g;

-- case: maxMappedArrays-3
SELECT maxMappedArrays(keys, vals) FROM a WHERE id = 0;

-- case: medianBFloat16-2
-- tolerance: 0.03
SELECT g, medianBFloat16(0.9)(lat) FROM a GROUP BY g ORDER BY g;

-- case: medianDD-1
-- tolerance: 0.03
SELECT medianDD(0.01, 0.9)(lat) FROM a;

-- case: medianDeterministic-2
SELECT g, medianDeterministic(0.9)(x, id) FROM a GROUP BY g ORDER BY g;

-- case: medianExactHigh-4
SELECT g, medianExactHigh(0.5)(i) FROM a GROUP BY g ORDER BY g;

-- case: medianExactLow-1
SELECT g, medianExactLow(0.5)(i) FROM a GROUP BY g ORDER BY g;

-- case: medianExactWeighted-1
SELECT g, medianExactWeighted(0.9)(lat, w) FROM a GROUP BY g ORDER BY g;

-- case: medianTDigestWeighted-1
-- tolerance: 0.03
SELECT medianTDigestWeighted(0.9)(lat, w) FROM a;

-- case: medianTimingWeighted-1
SELECT g, medianTimingWeighted(0.9)(lat, w) FROM a GROUP BY g ORDER BY g;

-- case: MILLISECOND-1
SELECT id, MILLISECOND(ms) FROM v ORDER BY id;

-- case: min2-1
SELECT id, min2(f64, p) FROM v ORDER BY id;

-- case: min2-2
SELECT id, min2(i32, k) FROM v ORDER BY id;

-- case: min2-3
SELECT id, min2(ni, 2) FROM v ORDER BY id;

-- case: min2-uppercase
SELECT id, MIN2(f64, p) FROM v ORDER BY id;

-- case: minMappedArrays-1
SELECT g, minMappedArrays(keys, vals) FROM a GROUP BY g ORDER BY g;

-- case: minMappedArrays-2
SELECT g, minMap(keys, vals), minMap([h], [i]) FROM a GROUP BY g ORDER BY g;

-- case: modOrNull-1
SELECT id, modOrNull(i32, n) FROM v ORDER BY id;

-- case: moduloOrNull-3
SELECT id, moduloOrNull(i32, n) FROM v ORDER BY id;

-- case: moduloOrZero-3
SELECT id, moduloOrZero(i32, n) FROM v ORDER BY id;

-- case: monthName-1
SELECT id, monthName(dt) FROM v ORDER BY id;

-- case: monthName-3
SELECT id, monthName(ndt) FROM v ORDER BY id;

-- case: monthName-uppercase
SELECT id, MONTHNAME(dt) FROM v ORDER BY id;

-- case: multiMatchAny-1
SELECT id, multiMatchAny(s, ['^h.*o$', '\\d+']) FROM v ORDER BY id;

-- case: multiSearchAnyCaseInsensitive-1
SELECT id, multiSearchAnyCaseInsensitive(s, ['hello', 'foo', 'error']) FROM v ORDER BY id;

-- case: multiSearchAnyCaseInsensitive-2
SELECT id, multiSearchAnyCaseInsensitive(u, ['é', ' ']) FROM v ORDER BY id;

-- case: multiSearchAnyCaseInsensitiveUTF8-1
SELECT id, multiSearchAnyCaseInsensitiveUTF8(u, ['МИР', 'café']) FROM v ORDER BY id;

-- case: multiSearchAnyCaseInsensitiveUTF8-2
SELECT id, multiSearchAnyCaseInsensitiveUTF8(s, ['HELLO']) FROM v ORDER BY id;

-- case: multiSearchFirstIndex-1
SELECT id, multiSearchFirstIndex(s, ['brown', 'error', 'bar']) FROM v ORDER BY id;

-- case: multiSearchFirstIndex-2
SELECT id, multiSearchFirstIndex(u, ['мир', 'ö']) FROM v ORDER BY id;

-- case: multiSearchFirstPosition-1
SELECT id, multiSearchFirstPosition(s, ['hello', 'foo', 'error']) FROM v ORDER BY id;

-- case: netloc-3
SELECT id, netloc(url) FROM v ORDER BY id;

-- case: ngrams-1
SELECT id, ngrams(s, 3) FROM v ORDER BY id;

-- case: nonNegativeDerivative-1
SELECT id, nonNegativeDerivative(x, dt) OVER (PARTITION BY g ORDER BY dt) FROM a ORDER BY id;

-- case: nonNegativeDerivative-2
SELECT id, nonNegativeDerivative(i, dt, INTERVAL 1 HOUR) OVER (ORDER BY dt) FROM a ORDER BY id;

-- case: normalizeUTF8NFC-1
SELECT id, normalizeUTF8NFC(u) FROM v ORDER BY id;

-- case: normalizeUTF8NFC-2
SELECT id, normalizeUTF8NFC(s) FROM v ORDER BY id;

-- case: normalizeUTF8NFD-5
SELECT id, normalizeUTF8NFD(u) FROM v ORDER BY id;

-- case: normL2-1
SELECT id, normL2(af) FROM v ORDER BY id;

-- case: nth_value-1
SELECT id, nth_value(i, 2) OVER (PARTITION BY g ORDER BY id) FROM a ORDER BY id;

-- case: nth_value-uppercase
SELECT id, NTH_VALUE(i, 2) OVER (PARTITION BY g ORDER BY id) FROM a ORDER BY id;

-- case: ntile-1
SELECT id, ntile(4) OVER (PARTITION BY g ORDER BY uq) FROM a ORDER BY id;

-- case: overlay-1
SELECT id, overlay(s, '##', 2) FROM v WHERE length(s) > 2 ORDER BY id;

-- case: overlay-2
SELECT id, overlay(s, '#', 2, 3) FROM v WHERE length(s) > 4 ORDER BY id;

-- case: overlay-uppercase
SELECT id, OVERLAY(s, '##', 2) FROM v WHERE length(s) > 2 ORDER BY id;

-- case: parseDateTime-1
SELECT id, parseDateTime(tstr, '%Y-%m-%d %H:%i:%s') FROM v ORDER BY id;

-- case: parseDateTime-2
SELECT id, parseDateTime(dstr, '%Y-%m-%d', 'Asia/Tokyo') FROM v ORDER BY id;

-- case: parseDateTime32BestEffort-1
SELECT id, parseDateTime32BestEffort(iso) FROM v ORDER BY id;

-- case: parseDateTime32BestEffort-2
SELECT id, parseDateTime32BestEffort(tstr, 'Europe/Berlin') FROM v ORDER BY id;

-- case: parseDateTime64BestEffortOrZero-3
SELECT id, parseDateTime64BestEffortOrZero(anyt) FROM v ORDER BY id;

-- case: parseDateTimeBestEffortOrZero-2
SELECT id, parseDateTimeBestEffortOrZero(anyt) FROM v ORDER BY id;

-- case: parseDateTimeBestEffortUS-3
SELECT id, parseDateTimeBestEffortUS(iso) FROM v ORDER BY id;

-- case: parseDateTimeInJodaSyntax-3
SELECT id, parseDateTimeInJodaSyntax(tstr, 'yyyy-MM-dd HH:mm:ss') FROM v ORDER BY id;

-- case: parseDateTimeOrNull-1
SELECT id, parseDateTimeOrNull(anyt, '%Y-%m-%d') FROM v ORDER BY id;

-- case: parseDateTimeOrNull-2
SELECT id, parseDateTimeOrNull(anyt, '%d/%m/%Y') FROM v ORDER BY id;

-- case: parseDateTimeOrZero-3
SELECT id, parseDateTimeOrZero(anyt, '%Y-%m-%d') FROM v ORDER BY id;

-- case: pathFull-2
SELECT id, pathFull(url) FROM v ORDER BY id;

-- case: pathFull-3
SELECT id, pathFull(if(b, url, NULL)) FROM v ORDER BY id;

-- case: pathFull-4
SELECT id, pathFull(s) FROM v ORDER BY id;

-- case: percent_rank-1
SELECT id, percent_rank() OVER (PARTITION BY g ORDER BY w) FROM a ORDER BY id;

-- case: percentRank-1
SELECT id, percentRank() OVER (PARTITION BY g ORDER BY w) FROM a ORDER BY id;

-- case: percentRank-2
SELECT id, percentRank() OVER (ORDER BY s DESC) FROM a ORDER BY id;

-- case: pi-1
SELECT id, pi() * p FROM v ORDER BY id;

-- case: pi-uppercase
SELECT id, PI() * p FROM v ORDER BY id;

-- case: pmod-1
SELECT id, pmod(i32, 7) FROM v ORDER BY id;

-- case: port-1
SELECT id, port(url) FROM v ORDER BY id;

-- case: positionUTF8-1
SELECT id, positionUTF8(u, 'мир') FROM v ORDER BY id;

-- case: positive_modulo-1
SELECT id, positive_modulo(i32, 7) FROM v ORDER BY id;

-- case: positiveModulo-2
SELECT id, positiveModulo(i32, 7) FROM v ORDER BY id;

-- case: positiveModulo-3
SELECT id, positiveModulo(ni, 3) FROM v ORDER BY id;

-- case: printf-1
SELECT id, printf('%s=%d', s, i32) FROM v ORDER BY id;

-- case: printf-2
SELECT id, printf('%05d %.2f %x', k, p, u16) FROM v ORDER BY id;

-- case: protocol-2
SELECT id, protocol(url) FROM v ORDER BY id;

-- case: protocol-3
SELECT id, protocol(if(b, url, NULL)) FROM v ORDER BY id;

-- case: quantileBFloat16-2
-- tolerance: 0.03
SELECT g, quantileBFloat16(0.9)(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantileBFloat16-3
SELECT quantileBFloat16(0.9)(lat) FROM a WHERE id = 0;

-- case: quantileDD-1
-- tolerance: 0.03
SELECT quantileDD(0.01, 0.9)(lat) FROM a;

-- case: quantileDD-2
SELECT quantileDD(0.01, 0.9)(lat) FROM a WHERE id = 0;

-- case: quantileDeterministic-1
SELECT g, quantileDeterministic(0.9)(x, id) FROM a GROUP BY g ORDER BY g;

-- case: quantileDeterministic-2
SELECT quantileDeterministic(0.9)(x, id) FROM a WHERE id = 0;

-- case: quantileExactExclusive-2
SELECT g, quantileExactExclusive(0.5)(i) FROM a GROUP BY g ORDER BY g;

-- case: quantileExactExclusive-3
SELECT g, quantileExactExclusive(0.25)(ni) FROM a GROUP BY g ORDER BY g;

-- case: quantileExactExclusive-4
SELECT quantileExactExclusive(0.5)(i) FROM a WHERE id = 0;

-- case: quantileExactHigh-1
SELECT g, quantileExactHigh(0.5)(i) FROM a GROUP BY g ORDER BY g;

-- case: quantileExactHigh-4
SELECT quantileExactHigh(0.5)(i) FROM a WHERE id = 0;

-- case: quantileExactInclusive-2
SELECT g, quantileExactInclusive(0.5)(i) FROM a GROUP BY g ORDER BY g;

-- case: quantileExactInclusive-3
SELECT g, quantileExactInclusive(0.25)(ni) FROM a GROUP BY g ORDER BY g;

-- case: quantileExactInclusive-4
SELECT quantileExactInclusive(0.5)(i) FROM a WHERE id = 0;

-- case: quantileExactLow-1
SELECT g, quantileExactLow(0.5)(i) FROM a GROUP BY g ORDER BY g;

-- case: quantileExactLow-2
SELECT g, quantileExactLow(0.9)(x) FROM a GROUP BY g ORDER BY g;

-- case: quantileExactLow-3
SELECT g, quantileExactLow(0.25)(ni) FROM a GROUP BY g ORDER BY g;

-- case: quantileExactWeighted-1
SELECT g, quantileExactWeighted(0.9)(lat, w) FROM a GROUP BY g ORDER BY g;

-- case: quantileExactWeighted-3
SELECT quantileExactWeighted(0.9)(lat, w) FROM a WHERE id = 0;

-- case: quantilesBFloat16-1
-- tolerance: 0.03
SELECT g, quantilesBFloat16(0.5, 0.9)(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantilesDD-3
-- tolerance: 0.03
SELECT quantilesDD(0.01, 0.5, 0.9)(lat) FROM a;

-- case: quantilesExact-1
SELECT g, quantilesExact(0.25, 0.5, 0.9)(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantilesExact-2
SELECT quantilesExact(0.25, 0.5, 0.9)(lat) FROM a WHERE id = 0;

-- case: quantilesExactInclusive-2
SELECT g, quantilesExactInclusive(0.25, 0.5, 0.9)(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantilesExactWeighted-2
SELECT g, quantilesExactWeighted(0.5, 0.9)(lat, w) FROM a GROUP BY g ORDER BY g;

-- case: quantilesTDigestWeighted-1
-- tolerance: 0.03
SELECT quantilesTDigestWeighted(0.5, 0.9)(lat, w) FROM a;

-- case: quantilesTDigestWeighted-2
SELECT quantilesTDigestWeighted(0.5, 0.9)(lat, w) FROM a WHERE id = 0;

-- case: quantilesTiming-2
-- tolerance: 0.02
SELECT g, quantilesTiming(0.25, 0.5, 0.9)(lat) FROM a GROUP BY g ORDER BY g;

-- case: quantileTDigestWeighted-2
-- tolerance: 0.03
SELECT quantileTDigestWeighted(0.9)(lat, w) FROM a;

-- case: quantileTimingWeighted-1
SELECT g, quantileTimingWeighted(0.9)(lat, w) FROM a GROUP BY g ORDER BY g;

-- case: queryString-1
SELECT id, queryString(url) FROM v ORDER BY id;

-- case: queryString-2
SELECT id, queryString(concat(if(b, 'http://www.', 'https://'), 'site', n, '.', lower(fs), ':', u16, '/', istr, '?k', n, '=', lc, '#', fs)) FROM v ORDER BY id;

-- case: queryString-3
SELECT id, queryString(if(b, url, NULL)) FROM v ORDER BY id;

-- case: queryString-4
SELECT id, queryString(s) FROM v ORDER BY id;

-- case: queryStringAndFragment-1
SELECT id, queryStringAndFragment(url) FROM v ORDER BY id;

-- case: radians-5
SELECT id, radians(r) FROM v ORDER BY id;

-- case: radians-uppercase
SELECT id, RADIANS(r) FROM v ORDER BY id;

-- case: REGEXP_EXTRACT-2
SELECT id, REGEXP_EXTRACT(s, '(\\w+) (\\w+)') FROM v ORDER BY id;

-- case: REGEXP_SUBSTR-1
SELECT id, REGEXP_SUBSTR(s, '(\\w+) (\\w+)') FROM v ORDER BY id;

-- case: regexpExtract-1
SELECT id, regexpExtract(s, '(\\w+) (\\w+)') FROM v ORDER BY id;

-- case: regexpExtract-2
SELECT id, regexpExtract(s, '(\\w+) (\\w+)', 2) FROM v ORDER BY id;

-- case: regexpExtract-3
SELECT id, regexpExtract(s, '\\d+', 0) FROM v ORDER BY id;

-- case: regexpQuoteMeta-1
SELECT id, regexpQuoteMeta(q) FROM v ORDER BY id;

-- case: regexpQuoteMeta-2
SELECT id, regexpQuoteMeta(url) FROM v ORDER BY id;

-- case: repeat-2
SELECT id, repeat(s2, 3) FROM v ORDER BY id;

-- case: repeat-3
SELECT id, repeat(ns, 2) FROM v ORDER BY id;

-- case: repeat-uppercase
SELECT id, REPEAT(s2, 3) FROM v ORDER BY id;

-- case: retention-1
SELECT g, retention(d = '2024-02-20', d = '2024-02-21', d = '2024-04-01') FROM a GROUP BY g ORDER BY g;

-- case: retention-2
SELECT usr, retention(ev = 'view', ev = 'cart', ev = 'buy') FROM a GROUP BY usr ORDER BY usr;

-- case: retention-3
SELECT retention(d = '2024-02-20', d = '2024-02-21', d = '2024-04-01') FROM a WHERE id = 0;

-- case: reverseUTF8-1
SELECT id, reverseUTF8(u) FROM v ORDER BY id;

-- case: reverseUTF8-2
SELECT id, reverseUTF8(ns) FROM v ORDER BY id;

-- case: rightPad-1
SELECT id, rightPad(s, 8) FROM v ORDER BY id;

-- case: rightPad-2
SELECT id, rightPad(toString(n), 3, '0') FROM v ORDER BY id;

-- case: rightUTF8-3
SELECT id, rightUTF8(u, 3) FROM v ORDER BY id;

-- case: roundBankers-1
SELECT id, roundBankers(f64) FROM v ORDER BY id;

-- case: roundBankers-3
SELECT id, roundBankers(i32, -1), roundBankers(u16, -2) FROM v WHERE id <= 20 ORDER BY id;

-- case: roundDown-1
SELECT id, roundDown(u16, [0, 10, 100, 1000]) FROM v ORDER BY id;

-- case: roundDown-2
SELECT id, roundDown(f64, [-1, 0.5, 10]) FROM v ORDER BY id;

-- case: rpad-1
SELECT id, rpad(s, 8) FROM v ORDER BY id;

-- case: scalarProduct-1
SELECT id, scalarProduct(af, ai) FROM v ORDER BY id;

-- case: sequenceCount-1
SELECT g, sequenceCount('(?1).*(?2)')(dt, ev = 'cart', ev = 'buy') FROM a GROUP BY g ORDER BY g;

-- case: sequenceCount-3
SELECT sequenceCount('(?1).*(?2)')(dt, ev = 'cart', ev = 'buy') FROM a WHERE id = 0;

-- case: sequenceMatch-1
SELECT g, sequenceMatch('(?1).*(?2)')(dt, ev = 'cart', ev = 'buy') FROM a GROUP BY g ORDER BY g;

-- case: sequenceMatch-2
SELECT g, sequenceMatch('(?1)(?2)')(dt, ev = 'buy', ev = 'view') FROM a GROUP BY g ORDER BY g;

-- case: sequenceMatch-3
SELECT g, sequenceMatch('(?1)(?t<=6000)(?2)')(dt, ev = 'view', ev = 'cart') FROM a GROUP BY g ORDER BY g;

-- case: sequenceMatch-4
SELECT sequenceMatch('(?1).*(?2)')(dt, ev = 'cart', ev = 'buy') FROM a WHERE id = 0;

-- case: serverTimeZone-1
SELECT id, serverTimeZone() FROM v ORDER BY id;

-- case: serverTimezone-1
SELECT id, serverTimezone() FROM v ORDER BY id;

-- case: serverTimezone-2
SELECT id, toString(dtz, serverTimezone()) FROM v ORDER BY id;

-- case: session_user-3
SELECT id, notEmpty(session_user()) FROM v ORDER BY id;

-- case: SHA1-1
SELECT id, hex(SHA1(s)) FROM v ORDER BY id;

-- case: SHA1-2
SELECT id, lower(hex(SHA1(u))) FROM v ORDER BY id;

-- case: SHA256-1
SELECT id, hex(SHA256(s)) FROM v ORDER BY id;

-- case: SHA512-1
SELECT id, hex(SHA512(s)) FROM v ORDER BY id;

-- case: SHA512-2
SELECT id, lower(hex(SHA512(u))) FROM v ORDER BY id;

-- case: sigmoid-1
SELECT id, sigmoid(r) FROM v ORDER BY id;

-- case: simpleJSONExtractBool-2
SELECT id, simpleJSONExtractBool(js, 'c') FROM v ORDER BY id;

-- case: simpleJSONExtractFloat-2
SELECT id, simpleJSONExtractFloat(js, 'a') FROM v ORDER BY id;

-- case: simpleJSONExtractInt-2
SELECT id, simpleJSONExtractInt(js, 'a') FROM v ORDER BY id;

-- case: simpleJSONExtractRaw-1
SELECT id, simpleJSONExtractRaw(js, 'a') FROM v ORDER BY id;

-- case: simpleJSONExtractRaw-2
SELECT id, simpleJSONExtractRaw(js, 'f') FROM v ORDER BY id;

-- case: simpleJSONExtractUInt-1
SELECT id, simpleJSONExtractUInt(js, 'x') FROM v ORDER BY id;

-- case: simpleJSONExtractUInt-2
SELECT id, simpleJSONExtractUInt(js, 'k') FROM v ORDER BY id;

-- case: simpleJSONHas-1
SELECT id, simpleJSONHas(js, 'a') FROM v ORDER BY id;

-- case: simpleJSONHas-2
SELECT id, simpleJSONHas(js, 'f') FROM v ORDER BY id;

-- case: simpleLinearRegression-1
SELECT g, simpleLinearRegression(x, y) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;

-- case: simpleLinearRegression-2
SELECT simpleLinearRegression(x, y) FROM a WHERE id = 0;

-- case: sin-1
SELECT id, sin(r) FROM v ORDER BY id;

-- case: sin-2
SELECT id, sin(k) FROM v ORDER BY id;

-- case: sin-3
SELECT id, sin(nf) FROM v ORDER BY id;

-- case: sin-uppercase
SELECT id, SIN(r) FROM v ORDER BY id;

-- case: singleValueOrNull-2
SELECT g, singleValueOrNull(label) FROM a GROUP BY g ORDER BY g;

-- case: singleValueOrNull-3
SELECT singleValueOrNull(label) FROM a WHERE id = 0;

-- case: sinh-1
SELECT id, sinh(r) FROM v ORDER BY id;

-- case: sinh-2
SELECT id, sinh(k) FROM v ORDER BY id;

-- case: skewPop-1
SELECT g, skewPop(x) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;

-- case: skewSamp-1
SELECT g, skewSamp(x) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;

-- case: skewSamp-2
SELECT skewSamp(ni) FROM a;

-- case: skewSamp-3
SELECT skewSamp(x) FROM a WHERE id = 0;

-- case: space-1
SELECT id, space(n) FROM v ORDER BY id;

-- case: space-2
SELECT id, space(k) FROM v ORDER BY id;

-- case: space-uppercase
SELECT id, SPACE(n) FROM v ORDER BY id;

-- case: splitByAlpha-1
SELECT id, splitByAlpha(s) FROM v ORDER BY id;

-- case: splitByNonAlpha-1
SELECT id, splitByNonAlpha(s) FROM v ORDER BY id;

-- case: splitByRegexp-1
SELECT id, splitByRegexp('[ ,=]+', csv) FROM v ORDER BY id;

-- case: splitByRegexp-2
SELECT id, splitByRegexp('\\d+', s) FROM v ORDER BY id;

-- case: splitByWhitespace-2
SELECT id, splitByWhitespace(s) FROM v ORDER BY id;

-- case: splitByWhitespace-3
SELECT id, splitByWhitespace(url) FROM v ORDER BY id;

-- case: startsWithUTF8-1
SELECT id, startsWithUTF8(u, 'Café') FROM v ORDER BY id;

-- case: startsWithUTF8-2
SELECT id, startsWithUTF8(u, '😀') FROM v ORDER BY id;

-- case: str_to_date-1
SELECT id, str_to_date(anyt, '%Y-%m-%d') FROM v ORDER BY id;

-- case: str_to_map-3
SELECT id, str_to_map(csv, '=') FROM v ORDER BY id;

-- case: string_agg-1
SELECT g, length(string_agg(s)) FROM a GROUP BY g ORDER BY g;

-- case: subDate-3
SELECT id, subDate(d, INTERVAL 1 MONTH) FROM v ORDER BY id;

-- case: subDate-uppercase
SELECT id, SUBDATE(d, INTERVAL 1 MONTH) FROM v ORDER BY id;

-- case: SUBSTRING_INDEX-1
SELECT id, SUBSTRING_INDEX(s, ' ', 1) FROM v ORDER BY id;

-- case: substringIndex-1
SELECT id, substringIndex(s, ' ', 1) FROM v ORDER BY id;

-- case: subtractMilliseconds-2
SELECT id, subtractMilliseconds(ms, 1500) FROM v ORDER BY id;

-- case: subtractMilliseconds-3
SELECT id, subtractMilliseconds(us, ni) FROM v ORDER BY id;

-- case: subtractQuarters-1
SELECT id, subtractQuarters(d, 1) FROM v ORDER BY id;

-- case: subtractQuarters-2
SELECT id, subtractQuarters(dtz, k) FROM v ORDER BY id;

-- case: subtractQuarters-3
SELECT id, subtractQuarters(ms, n) FROM v ORDER BY id;

-- case: subtractQuarters-4
SELECT id, subtractQuarters(nd, 2) FROM v ORDER BY id;

-- case: subtractWeeks-2
SELECT id, subtractWeeks(d, 1) FROM v ORDER BY id;

-- case: subtractWeeks-4
SELECT id, subtractWeeks(nd, 2) FROM v ORDER BY id;

-- case: subtractYears-1
SELECT id, subtractYears(d, 1) FROM v ORDER BY id;

-- case: subtractYears-4
SELECT id, subtractYears(nd, 2) FROM v ORDER BY id;

-- case: sumCount-1
SELECT g, sumCount(i) FROM a GROUP BY g ORDER BY g;

-- case: sumCount-3
SELECT sumCount(i) FROM a WHERE id = 0;

-- case: sumKahan-1
SELECT g, sumKahan(x) FROM a GROUP BY g ORDER BY g;

-- case: sumWithOverflow-1
SELECT g, sumWithOverflow(i) FROM a GROUP BY g ORDER BY g;

-- case: sumWithOverflow-3
SELECT sumWithOverflow(i) FROM a WHERE id = 0;

-- case: tan-1
SELECT id, tan(r) FROM v ORDER BY id;

-- case: tan-2
SELECT id, tan(k) FROM v ORDER BY id;

-- case: tan-3
SELECT id, tan(nf) FROM v ORDER BY id;

-- case: tan-uppercase
SELECT id, TAN(r) FROM v ORDER BY id;

-- case: tanh-1
SELECT id, tanh(r) FROM v ORDER BY id;

-- case: tanh-2
SELECT id, tanh(k) FROM v ORDER BY id;

-- case: tanh-uppercase
SELECT id, TANH(r) FROM v ORDER BY id;

-- case: throwIf-2
SELECT id, throwIf(n > 100) FROM v ORDER BY id;

-- case: timeDiff-1
SELECT id, timeDiff(dt, dt2) FROM v ORDER BY id;

-- case: timeDiff-2
SELECT id, timeDiff(ms, dt2) FROM v ORDER BY id;

-- case: timeSlot-2
SELECT id, timeSlot(dt) FROM v ORDER BY id;

-- case: timestamp-2
SELECT id, timestamp(tstr) FROM v ORDER BY id;

-- case: timestamp-uppercase
SELECT id, TIMESTAMP(tstr) FROM v ORDER BY id;

-- case: timeZoneOf-1
SELECT id, timeZoneOf(dtz) FROM v ORDER BY id;

-- case: timezoneOf-1
SELECT id, timezoneOf(dtz) FROM v ORDER BY id;

-- case: timezoneOf-2
SELECT id, timezoneOf(toTimezone(ms, 'Asia/Kolkata')) FROM v ORDER BY id;

-- case: timeZoneOffset-1
SELECT id, timeZoneOffset(dtz) FROM v ORDER BY id;

-- case: timezoneOffset-2
SELECT id, timezoneOffset(dtz) FROM v ORDER BY id;

-- case: TO_BASE64-3
SELECT id, TO_BASE64(s) FROM v ORDER BY id;

-- case: TO_UNIXTIME-1
SELECT id, TO_UNIXTIME(tstr, '%Y-%m-%d %H:%i:%s') FROM v ORDER BY id;

-- case: to_utc_timestamp-1
SELECT id, to_utc_timestamp(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toDate32OrNull-1
SELECT id, toDate32OrNull(if(b, dstr, s2)) FROM v ORDER BY id;

-- case: toDate32OrNull-2
SELECT id, toDate32OrNull(if(b, dstr, ns)) FROM v ORDER BY id;

-- case: toDateOrDefault-1
SELECT id, toDateOrDefault(if(b, dstr, s2)) FROM v ORDER BY id;

-- case: toDateOrDefault-2
SELECT id, toDateOrDefault(if(b, dstr, ns)) FROM v ORDER BY id;

-- case: toDateOrZero-2
SELECT id, toDateOrZero(if(b, tstr, s2)) FROM v ORDER BY id;

-- case: toDateTime64OrNull-2
SELECT id, toDateTime64OrNull(if(b, toString(us), s2), 3) FROM v ORDER BY id;

-- case: toDateTime64OrZero-2
SELECT id, toDateTime64OrZero(if(b, toString(us), s2), 3) FROM v ORDER BY id;

-- case: toDateTimeOrDefault-1
SELECT id, toDateTimeOrDefault(if(b, dstr, s2)) FROM v ORDER BY id;

-- case: toDateTimeOrDefault-2
SELECT id, toDateTimeOrDefault(if(b, dstr, ns)) FROM v ORDER BY id;

-- case: toDateTimeOrZero-1
SELECT id, toDateTimeOrZero(if(b, tstr, s2)) FROM v ORDER BY id;

-- case: toDateTimeOrZero-2
SELECT id, toDateTimeOrZero(if(b, tstr, ns)) FROM v ORDER BY id;

-- case: toDaysInMonth-1
SELECT id, toDaysInMonth(dt) FROM v ORDER BY id;

-- case: toDaysInMonth-2
SELECT id, toDaysInMonth(d) FROM v ORDER BY id;

-- case: toDaysInMonth-3
SELECT id, toDaysInMonth(ndt) FROM v ORDER BY id;

-- case: toDecimal32OrNull-5
SELECT id, toDecimal32OrNull(fstr, 2) FROM v ORDER BY id;

-- case: toDecimal32OrZero-2
SELECT id, toDecimal32OrZero(fstr, 2) FROM v ORDER BY id;

-- case: toDecimal64OrNull-1
SELECT id, toDecimal64OrNull(fstr, 2) FROM v ORDER BY id;

-- case: toDecimal64OrZero-1
SELECT id, toDecimal64OrZero(fstr, 2) FROM v ORDER BY id;

-- case: toDecimalString-1
SELECT id, toDecimalString(dc, 2) FROM v ORDER BY id;

-- case: toDecimalString-2
SELECT id, toDecimalString(p, 3) FROM v ORDER BY id;

-- case: toFixedString-1
SELECT id, toFixedString(fs, 2) FROM v ORDER BY id;

-- case: toFixedString-3
SELECT id, hex(toFixedString(s2, 6)) FROM v ORDER BY id;

-- case: toFloat32OrDefault-1
SELECT id, toFloat32OrDefault(num) FROM v ORDER BY id;

-- case: toFloat32OrDefault-2
SELECT id, toFloat32OrDefault(ns, toFloat32(-1)) FROM v ORDER BY id;

-- case: toFloat32OrNull-1
SELECT id, toFloat32OrNull(num) FROM v ORDER BY id;

-- case: toFloat32OrZero-1
SELECT id, toFloat32OrZero(num) FROM v ORDER BY id;

-- case: toFloat32OrZero-3
SELECT id, toFloat32OrZero(istr) FROM v ORDER BY id;

-- case: toInt128-1
SELECT id, toInt128(i64) FROM v ORDER BY id;

-- case: toInt128-2
SELECT id, toInt128(u64) * 1000 FROM v ORDER BY id;

-- case: toInt16OrNull-1
SELECT id, toInt16OrNull(num) FROM v ORDER BY id;

-- case: toInt16OrNull-3
SELECT id, toInt16OrNull(istr) FROM v ORDER BY id;

-- case: toInt16OrZero-3
SELECT id, toInt16OrZero(num) FROM v ORDER BY id;

-- case: toInt32OrDefault-1
SELECT id, toInt32OrDefault(num) FROM v ORDER BY id;

-- case: toInt64OrDefault-1
SELECT id, toInt64OrDefault(num) FROM v ORDER BY id;

-- case: toInt8OrNull-2
SELECT id, toInt8OrNull(num) FROM v ORDER BY id;

-- case: toInt8OrNull-3
SELECT id, toInt8OrNull(istr) FROM v ORDER BY id;

-- case: toInt8OrZero-1
SELECT id, toInt8OrZero(num) FROM v ORDER BY id;

-- case: toInterval-1
SELECT id, dt + toInterval(n, 'day') FROM v ORDER BY id;

-- case: toIntervalMicrosecond-1
SELECT id, ms + toIntervalMicrosecond(1500) FROM v ORDER BY id;

-- case: toIntervalMicrosecond-2
SELECT id, us - toIntervalMicrosecond(k) FROM v ORDER BY id;

-- case: toIntervalMillisecond-1
SELECT id, ms + toIntervalMillisecond(1500) FROM v ORDER BY id;

-- case: toIntervalMillisecond-2
SELECT id, us - toIntervalMillisecond(k) FROM v ORDER BY id;

-- case: toIntervalNanosecond-1
SELECT id, ms + toIntervalNanosecond(1500) FROM v ORDER BY id;

-- case: toIntervalNanosecond-2
SELECT id, us - toIntervalNanosecond(k) FROM v ORDER BY id;

-- case: toIPv4OrDefault-2
SELECT id, toIPv4OrDefault(ipstr) FROM v ORDER BY id;

-- case: toIPv4OrNull-1
SELECT id, toIPv4OrNull(ipstr) FROM v ORDER BY id;

-- case: toIPv6OrDefault-1
SELECT id, toIPv6OrDefault(ipstr) FROM v ORDER BY id;

-- case: toIPv6OrDefault-2
SELECT id, toIPv6OrDefault(if(b, ipstr, ns)) FROM v ORDER BY id;

-- case: toIPv6OrNull-1
SELECT id, toIPv6OrNull(ipstr) FROM v ORDER BY id;

-- case: toIPv6OrNull-2
SELECT id, toIPv6OrNull(if(b, ipstr, ns)) FROM v ORDER BY id;

-- case: toISOYear-2
SELECT id, toISOYear(dt) FROM v ORDER BY id;

-- case: toISOYear-3
SELECT id, toISOYear(ndt) FROM v ORDER BY id;

-- case: tokens-1
SELECT id, tokens(s) FROM v ORDER BY id;

-- case: tokens-2
SELECT id, tokens(q) FROM v ORDER BY id;

-- case: tokens-3
SELECT id, tokens(url) FROM v ORDER BY id;

-- case: toLastDayOfWeek-1
SELECT id, toLastDayOfWeek(d) FROM v ORDER BY id;

-- case: toLastDayOfWeek-2
SELECT id, toLastDayOfWeek(dt, 1) FROM v ORDER BY id;

-- case: toLowCardinality-1
SELECT id, toLowCardinality(s) FROM v ORDER BY id;

-- case: toLowCardinality-2
SELECT id, toLowCardinality(ns) FROM v ORDER BY id;

-- case: toMillisecond-1
SELECT id, toMillisecond(ms) FROM v ORDER BY id;

-- case: toMillisecond-2
SELECT id, toMillisecond(us) FROM v ORDER BY id;

-- case: topKWeighted-1
SELECT g, topKWeighted(2)(s, w) FROM a GROUP BY g ORDER BY g;

-- case: topKWeighted-2
SELECT topKWeighted(3)(s, lat) FROM a;

-- case: topKWeighted-3
SELECT topKWeighted(2)(s, w) FROM a WHERE id = 0;

-- case: topLevelDomain-2
SELECT id, topLevelDomain(url) FROM v ORDER BY id;

-- case: topLevelDomain-3
SELECT id, topLevelDomain(if(b, url, NULL)) FROM v ORDER BY id;

-- case: topLevelDomain-4
SELECT id, topLevelDomain(s) FROM v ORDER BY id;

-- case: toRelativeDayNum-1
SELECT id, toRelativeDayNum(d) FROM v ORDER BY id;

-- case: toRelativeDayNum-2
SELECT id, toRelativeDayNum(dtz) FROM v ORDER BY id;

-- case: toRelativeDayNum-3
SELECT id, toRelativeDayNum(ndt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toRelativeHourNum-1
SELECT id, toRelativeHourNum(dt) FROM v ORDER BY id;

-- case: toRelativeMinuteNum-1
SELECT id, toRelativeMinuteNum(dt) FROM v ORDER BY id;

-- case: toRelativeMinuteNum-3
SELECT id, toRelativeMinuteNum(ndt) FROM v ORDER BY id;

-- case: toRelativeMonthNum-1
SELECT id, toRelativeMonthNum(d) FROM v ORDER BY id;

-- case: toRelativeMonthNum-2
SELECT id, toRelativeMonthNum(dtz) FROM v ORDER BY id;

-- case: toRelativeSecondNum-1
SELECT id, toRelativeSecondNum(dt) FROM v ORDER BY id;

-- case: toRelativeWeekNum-1
SELECT id, toRelativeWeekNum(d) FROM v ORDER BY id;

-- case: toRelativeWeekNum-2
SELECT id, toRelativeWeekNum(dtz) FROM v ORDER BY id;

-- case: toRelativeWeekNum-3
SELECT id, toRelativeWeekNum(ndt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toRelativeYearNum-1
SELECT id, toRelativeYearNum(d) FROM v ORDER BY id;

-- case: toStartOfISOYear-1
SELECT id, toStartOfISOYear(d) FROM v ORDER BY id;

-- case: toStartOfMillisecond-1
SELECT id, toStartOfMillisecond(us) FROM v ORDER BY id;

-- case: toUInt128-1
SELECT id, toUInt128(u64) FROM v ORDER BY id;

-- case: toUInt128-2
SELECT id, toUInt128(toString(u64)) FROM v ORDER BY id;

-- case: toUInt16OrNull-1
SELECT id, toUInt16OrNull(num) FROM v ORDER BY id;

-- case: toUInt16OrNull-2
SELECT id, toUInt16OrNull(ns) FROM v ORDER BY id;

-- case: toUInt16OrZero-2
SELECT id, toUInt16OrZero(num) FROM v ORDER BY id;

-- case: toUInt16OrZero-3
SELECT id, toUInt16OrZero(istr) FROM v ORDER BY id;

-- case: toUInt32OrDefault-1
SELECT id, toUInt32OrDefault(num) FROM v ORDER BY id;

-- case: toUInt32OrDefault-2
SELECT id, toUInt32OrDefault(ns, toUInt32(9)) FROM v ORDER BY id;

-- case: toUInt64OrDefault-2
SELECT id, toUInt64OrDefault(num) FROM v ORDER BY id;

-- case: toUInt8OrDefault-2
SELECT id, toUInt8OrDefault(num) FROM v ORDER BY id;

-- case: toUInt8OrNull-2
SELECT id, toUInt8OrNull(num) FROM v ORDER BY id;

-- case: toUInt8OrNull-3
SELECT id, toUInt8OrNull(istr) FROM v ORDER BY id;

-- case: toUInt8OrZero-1
SELECT id, toUInt8OrZero(num) FROM v ORDER BY id;

-- case: toUInt8OrZero-2
SELECT id, toUInt8OrZero(ns) FROM v ORDER BY id;

-- case: toUInt8OrZero-3
SELECT id, toUInt8OrZero(istr) FROM v ORDER BY id;

-- case: toUnixTimestamp64Second-4
SELECT id, toUnixTimestamp64Second(ms) FROM v ORDER BY id;

-- case: toUTCTimestamp-1
SELECT id, toUTCTimestamp(dt, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: toUUIDOrDefault-1
SELECT id, toUUIDOrDefault(if(b, toString(uid), s)) FROM v ORDER BY id;

-- case: toUUIDOrDefault-2
SELECT id, toUUIDOrDefault(if(b, toString(uid), ns)) FROM v ORDER BY id;

-- case: toUUIDOrNull-1
SELECT id, toUUIDOrNull(if(b, toString(uid), s)) FROM v ORDER BY id;

-- case: toUUIDOrZero-1
SELECT id, toUUIDOrZero(if(b, toString(uid), s)) FROM v ORDER BY id;

-- case: toValidUTF8-1
SELECT id, toValidUTF8(u) FROM v ORDER BY id;

-- case: toYearWeek-2
SELECT id, toYearWeek(d) FROM v ORDER BY id;

-- case: toYYYYMMDDhhmmss-1
SELECT id, toYYYYMMDDhhmmss(dt) FROM v ORDER BY id;

-- case: toYYYYMMDDhhmmss-2
SELECT id, toYYYYMMDDhhmmss(d) FROM v ORDER BY id;

-- case: toYYYYMMDDhhmmss-3
SELECT id, toYYYYMMDDhhmmss(ndt) FROM v ORDER BY id;

-- case: toYYYYMMDDhhmmss-4
SELECT id, toYYYYMMDDhhmmss(ms, 'Asia/Tokyo') FROM v ORDER BY id;

-- case: translate-1
SELECT id, translate(s, 'abc', 'xyz') FROM v ORDER BY id;

-- case: translate-2
SELECT id, translate(csv, ',=', ';:') FROM v ORDER BY id;

-- case: tryBase64Decode-2
SELECT id, tryBase64Decode(base64Encode(s)) FROM v ORDER BY id;

-- case: tryBase64Decode-3
SELECT id, tryBase64Decode(if(b, 'aGk=', 'not base64!')) FROM v ORDER BY id;

-- case: tupleConcat-1
SELECT id, tupleConcat(tup, (n, s)) FROM v ORDER BY id;

-- case: tupleMinus-1
SELECT id, tupleMinus(pt, (1, 2)) FROM v ORDER BY id;

-- case: tupleMinus-2
SELECT id, tupleMinus((i32, n), (k, k)) FROM v ORDER BY id;

-- case: tuplePlus-1
SELECT id, tuplePlus(pt, (1, 2)) FROM v ORDER BY id;

-- case: tupleToNameValuePairs-1
SELECT id, tupleToNameValuePairs(pt) FROM v ORDER BY id;

-- case: tupleToNameValuePairs-2
SELECT id, tupleToNameValuePairs((k, toInt32(n))) FROM v ORDER BY id;

-- case: uniqHLL12-1
SELECT g, uniqHLL12(s) FROM a GROUP BY g ORDER BY g;

-- case: uniqHLL12-2
SELECT g, uniqHLL12(h) FROM a GROUP BY g ORDER BY g;

-- case: uniqUpTo-1
SELECT g, uniqUpTo(3)(s) FROM a GROUP BY g ORDER BY g;

-- case: uniqUpTo-3
SELECT uniqUpTo(3)(s) FROM a WHERE id = 0;

-- case: uptime-1
SELECT id, uptime() >= 0 FROM v ORDER BY id;

-- case: URLHierarchy-2
SELECT id, URLHierarchy(url) FROM v ORDER BY id;

-- case: user-1
SELECT id, notEmpty(user()) FROM v ORDER BY id;

-- case: UTC_timestamp-1
SELECT id, dt < UTC_timestamp() FROM v ORDER BY id;

-- case: UTCTimestamp-3
SELECT id, dt < UTCTimestamp() FROM v ORDER BY id;

-- case: UTCTimestamp-uppercase
SELECT id, dt < UTCTIMESTAMP() FROM v ORDER BY id;

-- case: UUIDNumToString-1
SELECT id, UUIDNumToString(UUIDStringToNum(toString(uid))) FROM v ORDER BY id;

-- case: UUIDNumToString-2
SELECT id, UUIDNumToString(MD5(s)) FROM v ORDER BY id;

-- case: UUIDStringToNum-1
SELECT id, hex(UUIDStringToNum(toString(uid))) FROM v ORDER BY id;

-- case: UUIDStringToNum-2
SELECT id, hex(UUIDStringToNum(upper(toString(uid)))) FROM v ORDER BY id;

-- case: vectorDifference-2
SELECT id, vectorDifference(pt, (1, 2)) FROM v ORDER BY id;

-- case: vectorSum-2
SELECT id, vectorSum(pt, (1, 2)) FROM v ORDER BY id;

-- case: visitParamExtractBool-1
SELECT id, visitParamExtractBool(js, 'c') FROM v ORDER BY id;

-- case: visitParamExtractFloat-1
SELECT id, visitParamExtractFloat(js, 'a') FROM v ORDER BY id;

-- case: visitParamExtractInt-1
SELECT id, visitParamExtractInt(js, 'a') FROM v ORDER BY id;

-- case: visitParamExtractRaw-1
SELECT id, visitParamExtractRaw(js, 'a') FROM v ORDER BY id;

-- case: visitParamExtractUInt-1
SELECT id, visitParamExtractUInt(js, 'x') FROM v ORDER BY id;

-- case: visitParamHas-2
SELECT id, visitParamHas(js, 'a') FROM v ORDER BY id;

-- case: width_bucket-1
SELECT id, width_bucket(f64, 0, 10, 5) FROM v ORDER BY id;

-- case: widthBucket-1
SELECT id, widthBucket(f64, 0, 10, 5) FROM v ORDER BY id;

-- case: widthBucket-2
SELECT id, widthBucket(i16, -100, 100, 4) FROM v ORDER BY id;

-- case: xor-1
SELECT id, xor(i32 > 0, n > 2) FROM v ORDER BY id;

-- case: xxHash32-1
SELECT id, xxHash32(s) FROM v ORDER BY id;

-- case: xxHash32-3
SELECT id, xxHash32(js) FROM v ORDER BY id;

-- case: xxHash64-1
SELECT id, xxHash64(s) FROM v ORDER BY id;

-- case: xxHash64-2
SELECT id, xxHash64(u) FROM v ORDER BY id;

-- case: xxHash64-3
SELECT id, xxHash64(js) FROM v ORDER BY id;

-- case: yearweek-1
SELECT id, yearweek(d) FROM v ORDER BY id;

-- case: YYYYMMDDToDate-1
SELECT id, YYYYMMDDToDate(toYYYYMMDD(d)) FROM v ORDER BY id;

-- case: YYYYMMDDToDate-2
SELECT id, YYYYMMDDToDate(20240200 + id) FROM v ORDER BY id;

-- case: YYYYMMDDToDate-uppercase
SELECT id, YYYYMMDDTODATE(toYYYYMMDD(d)) FROM v ORDER BY id;
