-- Model-written calls of the functions that `functions` and `functions-rare` leave out.
-- dataset: values

-- case: addMicroseconds
SELECT id, addMicroseconds(ms, k) FROM v ORDER BY id;
-- case: addNanoseconds
SELECT id, addNanoseconds(us, k) FROM v ORDER BY id;
-- case: subtractMicroseconds
SELECT id, subtractMicroseconds(dt, n) FROM v ORDER BY id;
-- case: subtractNanoseconds
SELECT id, subtractNanoseconds(ms, k) FROM v ORDER BY id;
-- case: arrayDotProduct
SELECT id, arrayDotProduct(ai, ai) FROM v ORDER BY id;
-- case: arrayElement
SELECT id, arrayElement(ai, k) FROM v ORDER BY id;
-- case: arrayExcept
SELECT id, arrayExcept(ai, ai) FROM v ORDER BY id;
-- case: arrayExcept-2
SELECT id, arrayExcept(astr, [s]) FROM v ORDER BY id;
-- case: arrayJaccardIndex
SELECT id, arrayJaccardIndex(arrayPushBack(ai, k), [k, k, i32]) FROM v ORDER BY id;
-- case: arrayReverseFill
SELECT id, arrayReverseFill(x -> x > k, ai) FROM v ORDER BY id;
-- case: arrayReverseSplit
SELECT id, arrayReverseSplit(x -> x > k, ai) FROM v ORDER BY id;
-- case: arrayRotateLeft
SELECT id, arrayRotateLeft(ai, k) FROM v ORDER BY id;
-- case: arrayRotateRight
SELECT id, arrayRotateRight(astr, n) FROM v ORDER BY id;
-- case: arrayShiftLeft
SELECT id, arrayShiftLeft(ai, k) FROM v ORDER BY id;
-- case: arrayShiftRight
SELECT id, arrayShiftRight(ai, k, i32) FROM v ORDER BY id;
-- case: arrayShingles
SELECT id, arrayShingles(arrayConcat(ai, ai, [k, k]), 2) FROM v ORDER BY id;
-- case: base64URLDecode
SELECT id, base64URLDecode(base64URLEncode(u)) FROM v ORDER BY id;
-- case: tryBase64URLDecode
SELECT id, tryBase64URLDecode(base64URLEncode(s)) FROM v ORDER BY id;
-- case: base64URLEncode
SELECT id, base64URLEncode(u) FROM v ORDER BY id;
-- case: bitHammingDistance
SELECT id, bitHammingDistance(i32, k) FROM v ORDER BY id;
-- case: bitmaskToList
SELECT id, bitmaskToList(u16) FROM v ORDER BY id;
-- case: bitPositionsToArray
SELECT id, bitPositionsToArray(i16) FROM v ORDER BY id;
-- case: bitRotateLeft
SELECT id, bitRotateLeft(u16, n) FROM v ORDER BY id;
-- case: bitRotateRight
SELECT id, bitRotateRight(u32, n) FROM v ORDER BY id;
-- case: bitTestAll
SELECT id, bitTestAll(u16, 1, n) FROM v ORDER BY id;
-- case: bitTestAny
SELECT id, bitTestAny(i32, 0, n) FROM v ORDER BY id;
-- case: byteHammingDistance
SELECT id, byteHammingDistance(s, s2) FROM v ORDER BY id;
-- case: byteSwap
SELECT id, byteSwap(u32) FROM v ORDER BY id;
-- case: caseWithExpression
SELECT id, caseWithExpression(n, 1, s, 2, s2, u) FROM v ORDER BY id;
-- case: concatWithSeparatorAssumeInjective
SELECT id, concatWithSeparatorAssumeInjective('-', s, u) FROM v ORDER BY id;
-- case: countMatchesCaseInsensitive
SELECT id, countMatchesCaseInsensitive(u, 'a') FROM v ORDER BY id;
-- case: countSubstringsCaseInsensitiveUTF8
SELECT id, countSubstringsCaseInsensitiveUTF8(u, s2) FROM v ORDER BY id;
-- case: defaultValueOfArgumentType
SELECT id, defaultValueOfArgumentType(d) FROM v ORDER BY id;
-- case: encodeXMLComponent
SELECT id, encodeXMLComponent(q) FROM v ORDER BY id;
-- case: endsWithCaseInsensitive
SELECT id, endsWithCaseInsensitive(s, s2) FROM v ORDER BY id;
-- case: endsWithCaseInsensitiveUTF8
SELECT id, endsWithCaseInsensitiveUTF8(u, s2) FROM v ORDER BY id;
-- case: startsWithCaseInsensitive
SELECT id, startsWithCaseInsensitive(s, s2) FROM v ORDER BY id;
-- case: startsWithCaseInsensitiveUTF8
SELECT id, startsWithCaseInsensitiveUTF8(u, s2) FROM v ORDER BY id;
-- case: erf
SELECT id, erf(r) FROM v ORDER BY id;
-- case: erfc
SELECT id, erfc(p) FROM v ORDER BY id;
-- case: fromDaysSinceYearZero
SELECT id, fromDaysSinceYearZero(720000 + u16 % 999) FROM v ORDER BY id;
-- case: fromUnixTimestampInJodaSyntax
SELECT id, fromUnixTimestampInJodaSyntax(ts, 'yyyy-MM-dd HH:mm:ss') FROM v ORDER BY id;
-- case: globalNotIn
SELECT id, globalNotIn(ni, (1, 2)) FROM v ORDER BY id;
-- case: nullIn
SELECT id, nullIn(ni, (1, NULL)) FROM v ORDER BY id SETTINGS transform_null_in = 1;
-- case: notNullIn
SELECT id, notNullIn(ns, ('a', NULL)) FROM v ORDER BY id SETTINGS transform_null_in = 1;
-- case: hasSubsequence
SELECT id, hasSubsequence(s, 'lo') FROM v ORDER BY id;
-- case: hasSubsequenceCaseInsensitive
SELECT id, hasSubsequenceCaseInsensitive(s, 'lo') FROM v ORDER BY id;
-- case: hasSubsequenceUTF8
SELECT id, hasSubsequenceUTF8(u, 'lo') FROM v ORDER BY id;
-- case: hasSubsequenceCaseInsensitiveUTF8
SELECT id, hasSubsequenceCaseInsensitiveUTF8(u, 'lo') FROM v ORDER BY id;
-- case: hasTokenOrNull
SELECT id, hasTokenOrNull(s, 'hello') FROM v ORDER BY id;
-- case: hasTokenCaseInsensitiveOrNull
SELECT id, hasTokenCaseInsensitiveOrNull(s, 'HELLO') FROM v ORDER BY id;
-- case: indexOfAssumeSorted
SELECT id, indexOfAssumeSorted(arraySort(ai), k) FROM v ORDER BY id;
-- case: intExp10
SELECT id, intExp10(n) FROM v ORDER BY id;
-- case: intHash64
SELECT id, intHash64(i32) FROM v ORDER BY id;
-- case: IPv4NumToStringClassC
SELECT id, IPv4NumToStringClassC(u32) FROM v ORDER BY id;
-- case: isConstant
SELECT id, isConstant(n) FROM v ORDER BY id;
-- case: JSONKey
SELECT id, JSONKey(js, 1) FROM v ORDER BY id;
-- case: L1Norm
SELECT id, L1Norm(af) FROM v ORDER BY id;
-- case: L2SquaredNorm
SELECT id, L2SquaredNorm(ai) FROM v ORDER BY id;
-- case: LinfNorm
SELECT id, LinfNorm(af) FROM v ORDER BY id;
-- case: L2SquaredDistance
SELECT id, L2SquaredDistance(af, af) FROM v ORDER BY id;
-- case: LinfDistance
SELECT id, LinfDistance(ai, ai) FROM v ORDER BY id;
-- case: MACStringToNum
SELECT id, MACStringToNum(concat('0a:1B:2c:3d:4e:', hex(u8))) FROM v ORDER BY id;
-- case: makeDate32
SELECT id, makeDate32(2000 + n, n, u8) FROM v ORDER BY id;
-- case: mapReverseSort
SELECT id, mapReverseSort(mi) FROM v ORDER BY id;
-- case: multiSearchAllPositions
SELECT id, multiSearchAllPositions(s, ['l', 'a']) FROM v ORDER BY id;
-- case: multiSearchAllPositionsCaseInsensitiveUTF8
SELECT id, multiSearchAllPositionsCaseInsensitiveUTF8(u, ['É', 'a']) FROM v ORDER BY id;
-- case: multiSearchFirstIndexCaseInsensitive
SELECT id, multiSearchFirstIndexCaseInsensitive(s, ['L', 'a']) FROM v ORDER BY id;
-- case: multiSearchFirstPositionUTF8
SELECT id, multiSearchFirstPositionUTF8(u, ['é', 'a']) FROM v ORDER BY id;
-- case: parseDateTime32BestEffortOrNull
SELECT id, parseDateTime32BestEffortOrNull(iso) FROM v ORDER BY id;
-- case: parseDateTime64OrNull
SELECT id, parseDateTime64OrNull(tstr, '%Y-%m-%d %H:%i:%s') FROM v ORDER BY id;
-- case: parseDateTime64BestEffortUSOrZero
SELECT id, parseDateTime64BestEffortUSOrZero(iso, 3) FROM v ORDER BY id;
-- case: parseDateTime64InJodaSyntaxOrNull
SELECT id, parseDateTime64InJodaSyntaxOrNull(tstr, 'yyyy-MM-dd HH:mm:ss') FROM v ORDER BY id;
-- case: parseDateTimeBestEffortUSOrNull
SELECT id, parseDateTimeBestEffortUSOrNull(dstr) FROM v ORDER BY id;
-- case: parseDateTimeInJodaSyntaxOrZero
SELECT id, parseDateTimeInJodaSyntaxOrZero(dstr, 'yyyy-MM-dd') FROM v ORDER BY id;
-- case: positiveModuloOrNull
SELECT id, positiveModuloOrNull(i32, n) FROM v ORDER BY id;
-- case: reinterpretAsDate
SELECT id, reinterpretAsDate(u16) FROM v ORDER BY id;
-- case: reinterpretAsDateTime
SELECT id, reinterpretAsDateTime(u32) FROM v ORDER BY id;
-- case: reinterpretAsInt16
SELECT id, reinterpretAsInt16(u16) FROM v ORDER BY id;
-- case: reinterpretAsInt64
SELECT id, reinterpretAsInt64(u64) FROM v ORDER BY id;
-- case: reinterpretAsUInt8
SELECT id, reinterpretAsUInt8(i32) FROM v ORDER BY id;
-- case: reinterpretAsUInt32
SELECT id, reinterpretAsUInt32(s) FROM v ORDER BY id;
-- case: reinterpretAsString
SELECT id, reinterpretAsString(u8) FROM v ORDER BY id;
-- case: reverseBySeparator
SELECT id, reverseBySeparator(csv, ',') FROM v ORDER BY id;
-- case: rightPadUTF8
SELECT id, rightPadUTF8(u, n, 'é') FROM v ORDER BY id;
-- case: roundAge
SELECT id, roundAge(u8) FROM v ORDER BY id;
-- case: roundDuration
SELECT id, roundDuration(u32) FROM v ORDER BY id;
-- case: roundToExp2
SELECT id, roundToExp2(i32) FROM v ORDER BY id;
-- case: SHA224
SELECT id, hex(SHA224(s)) FROM v ORDER BY id;
-- case: SHA384
SELECT id, hex(SHA384(u)) FROM v ORDER BY id;
-- case: sqr
SELECT id, sqr(i16) FROM v ORDER BY id;
-- case: stringBytesUniq
SELECT id, stringBytesUniq(u) FROM v ORDER BY id;
-- case: stringJaccardIndex
SELECT id, stringJaccardIndex(s, s2) FROM v ORDER BY id;
-- case: stringJaccardIndexUTF8
SELECT id, stringJaccardIndexUTF8(u, s) FROM v ORDER BY id;
-- case: toDate32OrDefault
SELECT id, toDate32OrDefault(dstr) FROM v ORDER BY id;
-- case: toDate32OrZero
SELECT id, toDate32OrZero(dstr) FROM v ORDER BY id;
-- case: toDateTime32
SELECT id, toDateTime32(ts) FROM v ORDER BY id;
-- case: toDateTime64OrDefault
SELECT id, toDateTime64OrDefault(tstr, 3) FROM v ORDER BY id;
-- case: toDaysSinceYearZero
SELECT id, toDaysSinceYearZero(d) FROM v ORDER BY id;
-- case: toDecimal128OrNull
SELECT id, toDecimal128OrNull(num, 3) FROM v ORDER BY id;
-- case: toDecimal32OrDefault
SELECT id, toDecimal32OrDefault(num, 2) FROM v ORDER BY id;
-- case: toDecimal64OrDefault
SELECT id, toDecimal64OrDefault(i32, 2) FROM v ORDER BY id;
-- case: toDecimal256OrZero
SELECT id, toDecimal256OrZero(num, 4) FROM v ORDER BY id;
-- case: toInt128OrNull
SELECT id, toInt128OrNull(num) FROM v ORDER BY id;
-- case: toInt16OrDefault
SELECT id, toInt16OrDefault(num) FROM v ORDER BY id;
-- case: toInt8OrDefault
SELECT id, toInt8OrDefault(i32) FROM v ORDER BY id;
-- case: toUInt16OrDefault
SELECT id, toUInt16OrDefault(f64) FROM v ORDER BY id;
-- case: toUInt128OrZero
SELECT id, toUInt128OrZero(toString(u64)) FROM v ORDER BY id;
-- case: toInt256
SELECT id, toInt256(i64) FROM v ORDER BY id;
-- case: toUInt256
SELECT id, toUInt256(u64) FROM v ORDER BY id;
-- case: toIPv4OrZero
SELECT id, toIPv4OrZero(ipstr) FROM v ORDER BY id;
-- case: toIPv6OrZero
SELECT id, toIPv6OrZero(ipstr) FROM v ORDER BY id;
-- case: toMicrosecond
SELECT id, toMicrosecond(us) FROM v ORDER BY id;
-- case: toNanosecond
SELECT id, toNanosecond(ms) FROM v ORDER BY id;
-- case: toModifiedJulianDay
SELECT id, toModifiedJulianDay(toString(d)) FROM v ORDER BY id;
-- case: toMonthNumSinceEpoch
SELECT id, toMonthNumSinceEpoch(dt) FROM v ORDER BY id;
-- case: toYearNumSinceEpoch
SELECT id, toYearNumSinceEpoch(d) FROM v ORDER BY id;
-- case: toRelativeQuarterNum
SELECT id, toRelativeQuarterNum(dt) FROM v ORDER BY id;
-- case: toStartOfMicrosecond
SELECT id, toStartOfMicrosecond(us) FROM v ORDER BY id;
-- case: toStartOfNanosecond
SELECT id, toStartOfNanosecond(ms) FROM v ORDER BY id;
-- case: toStringCutToZero
SELECT id, toStringCutToZero(s) FROM v ORDER BY id;
-- case: toTimeWithFixedDate
SELECT id, toTimeWithFixedDate(dt) FROM v ORDER BY id;
-- case: translateUTF8
SELECT id, translateUTF8(u, 'éa', 'eж') FROM v ORDER BY id;
-- case: tupleNames
SELECT id, tupleNames(pt) FROM v ORDER BY id;
-- case: unbin
SELECT id, unbin(bin(u8)) FROM v ORDER BY id;
-- case: URLPathHierarchy
SELECT id, URLPathHierarchy(url) FROM v ORDER BY id;
-- case: UUIDToNum
SELECT id, hex(UUIDToNum(uid)) FROM v ORDER BY id;
-- case: visibleWidth
SELECT id, visibleWidth(i32) FROM v ORDER BY id;
-- case: YYYYMMDDhhmmssToDateTime
SELECT id, YYYYMMDDhhmmssToDateTime(toYYYYMMDDhhmmss(dt) + n) FROM v ORDER BY id;
-- case: YYYYMMDDToDate32
SELECT id, YYYYMMDDToDate32(toYYYYMMDD(d) + n) FROM v ORDER BY id;
-- case: IPv6StringToNumOrNull
SELECT id, hex(IPv6StringToNumOrNull(ipstr)) FROM v ORDER BY id;
-- case: CRC32IEEE
SELECT id, CRC32IEEE(s) FROM v ORDER BY id;
-- case: CRC64
SELECT id, CRC64(u) FROM v ORDER BY id;
-- case: editDistanceUTF8
SELECT id, editDistanceUTF8(u, s) FROM v ORDER BY id;
-- case: halfMD5
SELECT id, halfMD5(s) FROM v ORDER BY id;
-- case: initcapUTF8
SELECT id, initcapUTF8(istr) FROM v ORDER BY id;
-- case: IPv4ToIPv6
SELECT id, IPv4ToIPv6(ip) FROM v ORDER BY id;
-- case: murmurHash2_32
SELECT id, murmurHash2_32(s) FROM v ORDER BY id;
-- case: murmurHash2_64
SELECT id, murmurHash2_64(u) FROM v ORDER BY id;
-- case: murmurHash3_32
SELECT id, murmurHash3_32(s) FROM v ORDER BY id;
-- case: normalizeUTF8NFKC
SELECT id, normalizeUTF8NFKC(u) FROM v ORDER BY id;
-- case: URLHash
SELECT id, URLHash(url) FROM v ORDER BY id;
-- case: boundingRatio
SELECT g, boundingRatio(uq, y) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: corrStable
SELECT g, corrStable(x, y) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: covarPopStable
SELECT g, covarPopStable(x, y) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: covarSampStable
SELECT g, covarSampStable(i, y) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: stddevPopStable
SELECT g, stddevPopStable(x) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: varSampStable
SELECT g, varSampStable(i) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: quantilesExactExclusive
SELECT g, quantilesExactExclusive(0.25, 0.9)(x) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: quantilesExactHigh
SELECT g, quantilesExactHigh(0.5, 0.9)(i) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: quantilesExactLow
SELECT g, quantilesExactLow(0.5)(x) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: quantilesTimingWeighted
SELECT g, quantilesTimingWeighted(0.5, 0.9)(lat, w) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: quantileBFloat16Weighted
SELECT g, quantileBFloat16Weighted(0.5)(lat, w) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;
-- case: sumMapWithOverflow
SELECT g, sumMapWithOverflow(keys, vals) FROM a WHERE g != 'solo' GROUP BY g ORDER BY g;

-- Calls in which ClickHouse departs from its own rules.
-- case: null-is-sought-as-empty-string
SELECT id, has([s, ''], ns), has([''], ns), indexOf([s, ''], ns), countEqual([s, ''], ns), has([k, 0], ni), mapContains(map('', 1, s, 2), ns), mapContainsValue(map(1, s, 2, ''), ns), hasAny([s], [NULL]) FROM v ORDER BY id;
-- case: seconds-beyond-datetime
SELECT id, fromUnixTimestamp(k, '%F %T'), fromUnixTimestamp(toInt64(k) * 100000000, '%F %T', 'UTC'), fromUnixTimestampInJodaSyntax(toUInt64(u32) * 2, 'yyyy-MM-dd') FROM v ORDER BY id;
-- case: bool-becomes-uint8
SELECT g, groupBitAnd(b), groupBitOr(b), groupBitXor(b), sumWithOverflow(b), groupBitmap(b), sumKahan(i), max(least(b, true)), max(roundToExp2(b)) FROM a GROUP BY g ORDER BY g;
-- case: null-if-of-bool
SELECT id, nullIf(nb, k), nullIf(b, n), toBool(NULL) FROM v ORDER BY id;
-- case: default-of-nullable-is-null
SELECT id, firstNonDefault(ns, '', 'none'), firstNonDefault(0, ni, 0), firstNonDefault(NULL, 0, 2), firstNonDefault(lc, 'a'), firstNonDefault(lc, lc) FROM v ORDER BY id;
-- case: whole-decimals-beside-integers
SELECT id, [toDecimal32(n, 0), k], [toDecimal32(n, 0), u32], [toDecimal32(n, 0), toInt64(k)], [toDecimal32(n, 1), k] FROM v ORDER BY id;
-- case: scale-0-is-datetime
SELECT id, toDateTime64OrNull(tstr, 0), toDateTime64OrZero(tstr, 0, 'UTC'), toDateTime64OrDefault(tstr, 0), parseDateTime64BestEffortOrNull(iso, 0) FROM v ORDER BY id;
-- case: or-default-keeps-low-cardinality
SELECT id, toInt32OrDefault(lc), toDateOrDefault(lc), toDecimal32OrDefault(lc, 2), accurateCastOrDefault(lc, 'UInt8') FROM v ORDER BY id;
-- case: arrays-of-edge-values
SELECT id, arrayCumSumNonNegative([fx, 1]), arrayDifference([dt, dt0]), arrayDotProduct([u8, u8], [u8, u8]) FROM v ORDER BY id;
-- case: lowest-modulo-minus-one
SELECT id, moduloOrNull(i8, -1), positiveModuloOrNull(i32, -1) FROM v ORDER BY id;
-- case: weights-of-timings
SELECT g, quantileTimingWeighted(0.9)(lat, b), quantileTimingWeighted(lat, 0), quantileTiming(-1), quantileTimingWeighted(0.5)(lat, id < 9) FROM a GROUP BY g ORDER BY g;
-- case: sums-by-key-with-nulls
SELECT sumMap([k], [v]), sumMap([k], [v], [k = 1]), minMap([k], [v]) FROM values('k UInt8, v Nullable(Int8)', (1, NULL), (2, 0), (3, 1), (3, -1), (4, NULL), (4, 2), (5, NULL));
-- case: negative-zero-in-text
SELECT id, formatReadableSize(f64 * 0) FROM v ORDER BY id;
-- case: arrays-of-two-lengths
-- error
SELECT id, arrayExists((x, y) -> y > x, [1], aj) FROM v ORDER BY id;
-- case: zone-of-a-date
-- error
SELECT id, toStartOfMonth(d, 'UTC') FROM v ORDER BY id;
-- case: signed-constant-condition
-- error
SELECT id, if(-1, s, u) FROM v ORDER BY id;
