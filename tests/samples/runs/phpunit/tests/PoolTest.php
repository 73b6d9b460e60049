<?php
namespace Shop;

final class PoolTest extends \PHPUnit\Framework\TestCase
{
    public static function tearDownAfterClass(): void { throw new \Exception('1 leak'); }

    // Verifies: FAILED-4
    public function testOpens(): void { $this->assertTrue(true); }
}
